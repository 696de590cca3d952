import { type Actor, recordActivity } from "../activity/record";
import { sql, write } from "../db/sql";
import { hostAndPort } from "../http/client";
import { addressSetting, DEFAULT_ADDRESSES, type Endpoint, parseEngineAddress, serviceEndpoint } from "./addresses";
import { ENGINES, type ServiceKind } from "./kinds";

export interface Moved {
  keysCleared: number;
  tickCleared: boolean;
}

/** Sets where the installation reaches a service; empty means its usual address. A new host inherits no key or tick. */
export async function setServiceAddress(kind: ServiceKind, typed: Endpoint, actor: Actor): Promise<Moved> {
  const before = serviceEndpoint(kind);
  const address = typed.address.trim() === "" ? DEFAULT_ADDRESSES[kind] : parseEngineAddress(kind, typed.address);
  const moved = hostAndPort(address) !== hostAndPort(before.address);
  const tickCleared = moved && before.allowPrivate && typed.allowPrivate;
  const allowPrivate = typed.allowPrivate && !tickCleared;
  if (address === before.address && allowPrivate === before.allowPrivate) return { keysCleared: 0, tickCleared };

  await addressSetting.set({ ...addressSetting.get(), [kind]: { address, allowPrivate } });
  const clear = sql("UPDATE Credential SET secret = NULL WHERE kind = ? AND host <> ? AND secret IS NOT NULL");
  const { changes } = await write(() => clear.run(kind, hostAndPort(address)));
  const summary = `Set the address of ${ENGINES[kind].label} to ${address}`;
  await recordActivity({ siteId: null, actor, kind: "engine-address", summary });
  return { keysCleared: changes, tickCleared };
}
