import { AppError, type Problem } from "../../base/errors";
import type { Engine as EngineRow } from "../../generated/prisma/client";
import { toColumn } from "../../store/database/columns";
import { sql } from "../../store/database/sql";
import { type Endpoint, serviceEndpoint } from "./endpoints";
import { allowsMany, ENGINES, type EngineKind, isService } from "./kinds";

/** Why an engine's last attempt failed. */
export interface EngineProblem extends Problem {
  refused: boolean;
}

/** An engine as Submit uses it. It holds a sealed secret, so it never goes to a browser whole. */
export interface Engine extends Omit<EngineRow, "kind" | "trouble" | "rest">, Endpoint {
  kind: EngineKind;
  name: string;
  trouble: EngineProblem | null;
  rest: "offered" | "wanted" | "again" | null;
}

function nameOf(kind: EngineKind, address: string, standIn: boolean): string {
  const { label } = ENGINES[kind];
  if (standIn) return `${label} (stand-in)`;
  const usual = !allowsMany(kind) && address === ENGINES[kind].defaultAddress;
  return usual ? label : `${label} at ${new URL(address).host}`;
}

function fromRow(row: EngineRow): Engine {
  const kind = row.kind as EngineKind;
  const own = { address: row.address, allowPrivate: Boolean(row.allowPrivate) };
  const endpoint = row.address || !isService(kind) ? own : serviceEndpoint(kind);
  return {
    ...row,
    ...endpoint,
    kind,
    name: nameOf(kind, endpoint.address, Boolean(row.standIn)),
    enabled: Boolean(row.enabled),
    standIn: Boolean(row.standIn),
    trouble: row.trouble ? (JSON.parse(row.trouble) as EngineProblem) : null,
    rest: row.rest as Engine["rest"],
  };
}

export function listEngines(siteId: number): Engine[] {
  return sql<EngineRow>("SELECT * FROM Engine WHERE siteId = ? ORDER BY id").all(siteId).map(fromRow);
}

export function enabledEngines(siteId: number): Engine[] {
  return listEngines(siteId).filter(({ enabled }) => enabled);
}

export function findEngine(siteId: number, id: number): Engine | undefined {
  const row = sql<EngineRow>("SELECT * FROM Engine WHERE siteId = ? AND id = ?").get(siteId, id);
  return row && fromRow(row);
}

export function getEngine(siteId: number, id: number): Engine {
  const engine = findEngine(siteId, id);
  if (engine) return engine;
  throw new AppError("no-such-engine", { message: "That engine is no longer here.", remedy: "Reload the screen." });
}

type EnginePatch = Partial<Omit<EngineRow, "id" | "siteId" | "kind" | "trouble"> & Pick<Engine, "trouble" | "rest">>;

/** Call inside `write`. */
export function patchEngine(id: number, patch: EnginePatch): void {
  const columns = Object.keys(patch).map((name) => `${name} = ?`);
  sql(`UPDATE Engine SET ${columns.join(", ")} WHERE id = ?`).run(...Object.values(patch).map(toColumn), id);
}

export const NO_FAILURES = { trouble: null, failures: 0, notBefore: null } as const;
