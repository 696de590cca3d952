import { randomBytes } from "node:crypto";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { seal, unseal } from "../../settings/secrets";
import { getSite, updateSettings } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { emptyOutbox } from "../outbox/outbox";
import { type Endpoint, parseEngineAddress, serviceEndpoint } from "./endpoints";
import { allowsMany, ENGINES, type EngineKind, isService, needsAccount } from "./kinds";
import { type Engine, enabledEngines, getEngine, listEngines, NO_FAILURES, patchEngine } from "./lookup";
import { hideKeys } from "./ping-address";

export interface EngineSetup {
  kind: EngineKind;
  /** Its own address, in place of the installation's setting. Engines with accounts have none. */
  address?: string;
  allowPrivate?: boolean;
  standIn?: boolean;
  credentialId?: number;
  property?: string;
}

/** The address to call, which unlike `engine.address` may hold a secret. */
export function wholeAddress(engine: Pick<Engine, "address" | "secretAddress">): string {
  return engine.secretAddress ? String(unseal(engine.secretAddress)) : engine.address;
}

function ownEndpoint({ kind, address, allowPrivate = false }: EngineSetup): Endpoint {
  if (!isService(kind) || (address !== undefined && !needsAccount(kind))) {
    return { address: parseEngineAddress(kind, address ?? ""), allowPrivate };
  }
  // Feeds name their hub, so a site keeps the one that it was given.
  return allowsMany(kind) ? serviceEndpoint(kind) : { address: "", allowPrivate: false };
}

function checkAccount({ kind, credentialId, property }: EngineSetup): void {
  const known = sql("SELECT 1 FROM Credential WHERE id = ? AND kind = ?").get(credentialId ?? null, kind);
  if (!needsAccount(kind) || (known && property)) return;
  const message = `${ENGINES[kind].label} needs an account, and the site as that account lists it.`;
  throw new AppError("no-account", { message, remedy: "Pick both, then try again." });
}

/** The next publication has the key file and names the hubs exactly when those engines are on. */
async function alignFileSettings(siteId: number): Promise<void> {
  const engines = enabledEngines(siteId);
  const hubs = engines.filter(({ kind }) => ENGINES[kind].needsHubLink).map(({ address }) => address);
  await updateSettings(siteId, {
    files: { hubs, indexNowKeyFile: engines.some(({ kind }) => ENGINES[kind].needsKeyFile) },
  });
}

async function conclude(engine: Engine, actor: Actor, verb: string): Promise<void> {
  await alignFileSettings(engine.siteId);
  await recordActivity({ siteId: engine.siteId, actor, kind: "engine", summary: `${verb} ${engine.name}.` });
}

/** Call inside `write`. The baseline is the version that is live now. */
function startAfresh(siteId: number, id: number): void {
  for (const table of ["AcceptedFile", "Feedback"]) sql(`DELETE FROM ${table} WHERE engineId = ?`).run(id);
  const queuedVersion = getSite(siteId).liveVersion;
  patchEngine(id, { ...NO_FAILURES, enabled: true, queuedVersion, root: null, rest: null, feedbackAt: null });
}

/** Adds an engine to a site, or changes the one that it has. Returns its id. */
export async function turnOnEngine(siteId: number, setup: EngineSetup, actor: Actor): Promise<number> {
  const { kind, standIn = false, credentialId = null, property = null } = setup;
  const { address, allowPrivate } = ownEndpoint(setup);
  const shown = ENGINES[kind].addressField?.mayHoldSecret ? hideKeys(address) : address;
  const isSame = (engine: Engine): boolean =>
    engine.kind === kind && (!allowsMany(kind) || (standIn ? engine.standIn : wholeAddress(engine) === address));

  const { id, started } = await write(() => {
    checkAccount(setup);
    const known = listEngines(siteId).find(isSame);
    const insert = sql("INSERT INTO Engine (siteId, kind) VALUES (?, ?)");
    const id = known?.id ?? Number(insert.run(siteId, kind).lastInsertRowid);
    const secretAddress = shown === address ? null : seal(address);
    patchEngine(id, { ...NO_FAILURES, address: shown, secretAddress, allowPrivate, standIn, credentialId, property });
    const moved = known && address !== "" && !standIn && hostAndPort(known.address) !== hostAndPort(address);
    const started = !known?.enabled || moved || known.property !== property;
    if (started) startAfresh(siteId, id);
    return { id, started };
  });
  if (started) await conclude(getEngine(siteId, id), actor, "Turned on");
  else await alignFileSettings(siteId);
  return id;
}

/** Turns a set-up engine off or on again. What it was owed stays in its outbox. */
export async function switchEngine(siteId: number, id: number, on: boolean, actor: Actor): Promise<Engine> {
  const engine = getEngine(siteId, id);
  if (engine.enabled === on) return engine;
  await write(() => (on ? startAfresh(siteId, id) : patchEngine(id, { enabled: false, retryAt: null, askedBy: null })));
  await conclude(engine, actor, on ? "Turned on" : "Turned off");
  return engine;
}

/** Its receipts stay. */
export async function removeEngine(siteId: number, id: number, actor: Actor): Promise<Engine> {
  const engine = getEngine(siteId, id);
  await write(() => patchEngine(id, { enabled: false }));
  await emptyOutbox(id);
  await write(() => sql("DELETE FROM Engine WHERE id = ?").run(id));
  await conclude(engine, actor, "Removed");
  return engine;
}

/** Answers the first Submit's offer to send the site's other pages too. The next Submit queues them. */
export async function answerBackfillOffer(siteId: number, id: number, wanted: boolean): Promise<void> {
  if (getEngine(siteId, id).rest === "offered") await write(() => patchEngine(id, { rest: wanted ? "wanted" : null }));
}

/** For when an engine goes on refusing a key that is served correctly. */
export async function renewIndexNowKey(siteId: number, actor: Actor): Promise<void> {
  await write(() => {
    sql("UPDATE Site SET indexNowKey = ? WHERE id = ?").run(randomBytes(16).toString("hex"), siteId);
    const engine = enabledEngines(siteId).find(({ kind }) => ENGINES[kind].needsKeyFile);
    if (engine) patchEngine(engine.id, { ...NO_FAILURES, retryAt: Date.now() });
  });
  await recordActivity({ siteId, actor, kind: "engine", summary: "Made a new IndexNow key." });
}
