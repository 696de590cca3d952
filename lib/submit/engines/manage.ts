import { randomBytes } from "node:crypto";
import { changesBetween, type Fields, Hidden } from "../../activity/changes";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { seal } from "../../settings/secrets";
import { updateSettings } from "../../sites/site";
import type { FieldChange } from "../../store/activity";
import {
  answerOfferedBackfill,
  deleteEngine,
  disableEngine,
  type EngineRecord,
  enableEngine,
  replaceIndexNowKey,
  saveEngine,
} from "../../store/submit/engines";
import { emptyOutbox, requeueUnconfirmed } from "../../store/submit/outbox";
import { write } from "../../store/transaction";
import { listCredentials } from "../accounts/credentials";
import { type Endpoint, parseEngineAddress, serviceEndpoint } from "./endpoints";
import { allowsMany, ENGINES, type EngineKind, isService, needsAccount } from "./kinds";
import { type Engine, enabledEngines, getEngine, listEngines, toEngine, wholeAddress } from "./lookup";
import { hideKeys } from "./ping-address";
import { forgetEngineStatus } from "./status";

export interface EngineSetup {
  kind: EngineKind;
  /** Its own address, in place of the installation's setting. Engines with accounts have none. */
  address?: string;
  allowPrivate?: boolean;
  standIn?: boolean;
  credentialId?: number;
  property?: string;
}

function ownEndpoint({ kind, address, allowPrivate = false }: EngineSetup): Endpoint {
  if (!isService(kind) || (address !== undefined && !needsAccount(kind))) {
    return { address: parseEngineAddress(kind, address ?? ""), allowPrivate };
  }
  // Feeds name their hub, so a site keeps the one that it was given.
  return allowsMany(kind) ? serviceEndpoint(kind) : { address: "", allowPrivate: false };
}

async function checkAccount({ kind, credentialId, property }: EngineSetup): Promise<void> {
  if (!needsAccount(kind)) return;
  if (property && (await listCredentials()).some((own) => own.id === credentialId && own.kind === kind)) return;
  const message = `${ENGINES[kind].label} needs an account, and the site as that account lists it.`;
  throw new AppError("no-account", { message, remedy: "Pick both, then try again." });
}

/** The next publication has the key file and names the hubs exactly when those engines are on. */
async function updateFileSettings(siteId: number): Promise<void> {
  const engines = enabledEngines(siteId);
  const hubs = engines.filter(({ kind }) => ENGINES[kind].needsHubLink).map(({ address }) => address);
  await updateSettings(siteId, {
    files: { hubs, indexNowKeyFile: engines.some(({ kind }) => ENGINES[kind].needsKeyFile) },
  });
}

async function afterSwitch(engine: Engine, actor: Actor, verb: string, changes?: FieldChange[]): Promise<void> {
  await updateFileSettings(engine.siteId);
  await recordActivity({ siteId: engine.siteId, actor, kind: "engine", summary: `${verb} ${engine.name}.`, changes });
}

function loggedFields({ address, allowPrivate, property, credentialId }: Engine): Fields {
  const account = new Hidden(credentialId);
  return { URL: address, "Private address": allowPrivate, Property: property, Account: account };
}

/** Adds an engine to a site, or changes the one that it has. Returns its id. */
export async function turnOnEngine(siteId: number, setup: EngineSetup, actor: Actor): Promise<number> {
  const { kind, standIn = false, credentialId = null, property = null } = setup;
  const { address, allowPrivate } = ownEndpoint(setup);
  const shown = ENGINES[kind].addressField?.mayHoldSecret ? hideKeys(address) : address;
  const secretAddress = shown === address ? null : seal(address);
  await checkAccount(setup);

  const isSame = (known: EngineRecord): boolean =>
    !allowsMany(kind) || (standIn ? known.standIn : wholeAddress(known) === address);
  function keepsProgress(known: EngineRecord): boolean {
    const moved = address !== "" && !standIn && hostAndPort(toEngine(known).address) !== hostAndPort(address);
    return !moved && known.property === property;
  }
  const settings = { kind, address: shown, secretAddress, allowPrivate, standIn, credentialId, property };
  const engines = await listEngines(siteId);
  const { id, turnedOn } = await saveEngine(siteId, settings, { isSame, keepsProgress });
  const [before, engine] = [engines.find((known) => known.id === id), getEngine(siteId, id)];
  const changes = before ? changesBetween(loggedFields(before), loggedFields(engine)) : [];
  if (turnedOn || changes.length > 0)
    await afterSwitch(engine, actor, before?.enabled ? "Changed" : "Turned on", changes);
  else await updateFileSettings(siteId);
  return id;
}

/** Turns a set-up engine off or on again. It then goes on from what it last accepted. */
export async function switchEngine(siteId: number, id: number, on: boolean, actor: Actor): Promise<Engine> {
  const engine = getEngine(siteId, id);
  if (engine.enabled === on) return engine;
  await (on ? enableEngine(siteId, id) : disableEngine(id));
  await afterSwitch(engine, actor, on ? "Turned on" : "Turned off");
  return engine;
}

/** Its receipts stay. */
export async function removeEngine(siteId: number, id: number, actor: Actor): Promise<Engine> {
  const engine = getEngine(siteId, id);
  await disableEngine(id);
  await emptyOutbox(id);
  await write(() => forgetEngineStatus(engine));
  await deleteEngine(id);
  await afterSwitch(engine, actor, "Removed");
  return engine;
}

/** Answers the first Submit's offer to send the site's other pages too. The next Submit queues them. */
export async function answerBackfillOffer(siteId: number, id: number, wanted: boolean): Promise<void> {
  await answerOfferedBackfill(getEngine(siteId, id).id, wanted ? "wanted" : null);
}

/** For when an engine goes on refusing a key that is served correctly. */
export async function renewIndexNowKey(siteId: number, actor: Actor): Promise<void> {
  const usingKey = enabledEngines(siteId).flatMap(({ id, kind }) => (ENGINES[kind].needsKeyFile ? id : []));
  // The old key file goes, so an engine that has yet to check it will drop what it took.
  for (const id of usingKey) await requeueUnconfirmed(id);
  await replaceIndexNowKey(siteId, randomBytes(16).toString("hex"), usingKey);
  await recordActivity({ siteId, actor, kind: "engine", summary: "Made a new IndexNow key." });
}
