import { AppError } from "../../base/errors";
import { unseal } from "../../settings/secrets";
import {
  type EngineRecord,
  enabledEngineRecords,
  findEngineRecord,
  listEngineRecords,
} from "../../store/submit/engines";
import { serviceEndpoint } from "./endpoints";
import { allowsMany, ENGINES, type EngineKind, isService } from "./kinds";

/** A site's engine, with the address that is in force. It holds a sealed secret, so it never goes to a browser whole. */
export interface Engine extends EngineRecord {
  kind: EngineKind;
  name: string;
}

function nameOf(kind: EngineKind, address: string, standIn: boolean): string {
  const { label, defaultAddress } = ENGINES[kind];
  if (standIn) return `${label} (stand-in)`;
  return !allowsMany(kind) && address === defaultAddress ? label : `${label} at ${new URL(address).host}`;
}

export function toEngine(record: EngineRecord): Engine {
  const kind = record.kind as EngineKind;
  const { address, allowPrivate } = record.address === "" && isService(kind) ? serviceEndpoint(kind) : record;
  return { ...record, address, allowPrivate, kind, name: nameOf(kind, address, record.standIn) };
}

/** The address to call, which unlike `engine.address` may hold a secret. */
export function wholeAddress(engine: Pick<Engine, "address" | "secretAddress">): string {
  return engine.secretAddress ? String(unseal(engine.secretAddress)) : engine.address;
}

/** Those that are turned off too. */
export async function listEngines(siteId: number): Promise<Engine[]> {
  return (await listEngineRecords(siteId)).map(toEngine);
}

export function enabledEngines(siteId: number): Engine[] {
  return enabledEngineRecords(siteId).map(toEngine);
}

export function findEngine(siteId: number, id: number): Engine | undefined {
  const record = findEngineRecord(siteId, id);
  return record && toEngine(record);
}

export function getEngine(siteId: number, id: number): Engine {
  const engine = findEngine(siteId, id);
  if (engine) return engine;
  throw new AppError("no-such-engine");
}
