import { type Actor, recordActivity } from "../../activity/record";
import { AppError, problemOf } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { addressSetting, type Endpoint, parseEngineAddress, serviceEndpoint } from "./endpoints";
import { ENGINES, SERVICE_KINDS, type ServiceKind } from "./kinds";

interface Moved {
  keysCleared: number;
  tickCleared: boolean;
}

function readAddress(kind: ServiceKind, typed: string): string {
  try {
    return typed.trim() === "" ? ENGINES[kind].defaultAddress : parseEngineAddress(kind, typed);
  } catch (error) {
    throw new AppError("bad-engine-address", { ...problemOf(error), field: `${kind}.address` });
  }
}

/** What the old host accepted says nothing of the new one, so these engines start with a first Submit again. */
function forgetAcceptances(kind: ServiceKind): void {
  const engines = "SELECT id FROM Engine WHERE kind = ? AND address = ''";
  for (const table of ["AcceptedFile", "Feedback"])
    sql(`DELETE FROM ${table} WHERE engineId IN (${engines})`).run(kind);
  sql(`UPDATE Engine SET root = NULL, acceptedAt = NULL, notBefore = NULL WHERE id IN (${engines})`).run(kind);
}

/** A new host inherits no key and no tick. */
async function setServiceAddress(kind: ServiceKind, typed: Endpoint, actor: Actor): Promise<Moved> {
  const before = serviceEndpoint(kind);
  const { address } = typed;
  const moved = hostAndPort(address) !== hostAndPort(before.address);
  const tickCleared = moved && before.allowPrivate && typed.allowPrivate;
  const allowPrivate = typed.allowPrivate && !tickCleared;
  if (address === before.address && allowPrivate === before.allowPrivate) return { keysCleared: 0, tickCleared };

  await addressSetting.set({ ...addressSetting.get(), [kind]: { address, allowPrivate } });
  const clear = sql("UPDATE Credential SET secret = NULL WHERE kind = ? AND host <> ? AND secret IS NOT NULL");
  const { changes } = await write(() => clear.run(kind, hostAndPort(address)));
  if (moved) await write(() => forgetAcceptances(kind));
  const summary = `Set the address of ${ENGINES[kind].label} to ${address}`;
  await recordActivity({ siteId: null, actor, kind: "engine-address", summary });
  return { keysCleared: changes, tickCleared };
}

/** Sets where the installation reaches its services, or none of them if one is wrong. Empty means the usual address. */
export async function setServiceAddresses(typed: Partial<Record<ServiceKind, Endpoint>>, actor: Actor): Promise<Moved> {
  const read = SERVICE_KINDS.flatMap((kind) => {
    const given = typed[kind];
    return given ? [{ kind, ...given, address: readAddress(kind, given.address) }] : [];
  });
  const total: Moved = { keysCleared: 0, tickCleared: false };
  for (const { kind, ...endpoint } of read) {
    const { keysCleared, tickCleared } = await setServiceAddress(kind, endpoint, actor);
    total.keysCleared += keysCleared;
    total.tickCleared ||= tickCleared;
  }
  return total;
}
