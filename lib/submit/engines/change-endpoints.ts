import { changesBetween } from "../../activity/changes";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError, problemOf } from "../../base/errors";
import { hostAndPort } from "../../http/client";
import { clearSecretsForOtherHosts } from "../../store/submit/credentials";
import { forgetAcceptances } from "../../store/submit/engines";
import { addressSetting, type Endpoint, parseEngineAddress, serviceEndpoint } from "./endpoints";
import { ENGINES, SERVICE_KINDS, type ServiceKind } from "./kinds";

interface Cleared {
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

/** A new host inherits neither the keys nor the permission to be a private address. */
async function setServiceAddress(kind: ServiceKind, typed: Endpoint, actor: Actor): Promise<Cleared> {
  const before = serviceEndpoint(kind);
  const { address } = typed;
  const moved = hostAndPort(address) !== hostAndPort(before.address);
  const tickCleared = moved && before.allowPrivate && typed.allowPrivate;
  const allowPrivate = typed.allowPrivate && !tickCleared;
  if (address === before.address && allowPrivate === before.allowPrivate) return { keysCleared: 0, tickCleared };

  await addressSetting.set({ ...addressSetting.get(), [kind]: { address, allowPrivate } });
  const keysCleared = await clearSecretsForOtherHosts(kind, hostAndPort(address));
  // What the old host accepted says nothing of the new one.
  if (moved) await forgetAcceptances(kind);
  const summary = `Set the URL of ${ENGINES[kind].label} to ${address}`;
  const changes = changesBetween(
    { URL: before.address, "Private address": before.allowPrivate },
    { URL: address, "Private address": allowPrivate },
  );
  await recordActivity({ siteId: null, actor, kind: "engine-address", summary, changes });
  return { keysCleared, tickCleared };
}

/** Sets where the installation reaches its services, or none of them if one is wrong. Empty means the usual address. */
export async function setServiceAddresses(
  typed: Partial<Record<ServiceKind, Endpoint>>,
  actor: Actor,
): Promise<Cleared> {
  const read = SERVICE_KINDS.flatMap((kind) => {
    const given = typed[kind];
    return given ? [{ kind, ...given, address: readAddress(kind, given.address) }] : [];
  });
  const total: Cleared = { keysCleared: 0, tickCleared: false };
  for (const { kind, ...endpoint } of read) {
    const { keysCleared, tickCleared } = await setServiceAddress(kind, endpoint, actor);
    total.keysCleared += keysCleared;
    total.tickCleared ||= tickCleared;
  }
  return total;
}
