import { AppError } from "../../base/errors";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import type { Property, Session } from "../adapters/adapter";
import { ADAPTERS } from "../adapters/registry";
import { withSession } from "../adapters/session";
import { serviceEndpoint } from "../engines/endpoints";
import { type AccountKind, ENGINES } from "../engines/kinds";
import { getCredential } from "./credentials";
import { covers, coversAnyAlias } from "./property-scope";

export async function propertiesOver(kind: AccountKind, session: Session): Promise<Property[]> {
  return (await ADAPTERS[kind].properties?.(session)) ?? [];
}

/** Every site in an account's own list. */
export async function accountProperties(credentialId: number): Promise<Property[]> {
  const { kind } = await getCredential(credentialId);
  const engine = { kind, ...serviceEndpoint(kind), credentialId, secretAddress: null, property: null };
  return withSession(engine, {}, (session) => propertiesOver(kind, session));
}

/** The entries of an account's list that take in this site, the closest first. Throws if there is none. */
export async function propertiesFor(
  site: Site,
  credentialId: number,
  listOf: typeof accountProperties = accountProperties,
): Promise<Property[]> {
  const { kind, name } = await getCredential(credentialId);
  const root = publicRoot(site.scope);
  const fits = ENGINES[kind].account.coversAliases ? coversAnyAlias : covers;
  const rank = (property: Property): number =>
    (property.blocker ? 0 : 2e4) + (covers(property.covers, root) ? 1e4 : 0) + property.covers.length;
  const all = await listOf(credentialId);
  const fitting = all.filter((property) => fits(property.covers, root)).sort((a, b) => rank(b) - rank(a));
  if (fitting.length > 0) return fitting;
  const message = `The account “${name}” works, but ${ENGINES[kind].label} does not list ${root} in it.`;
  throw new AppError("not-in-account", { message, remedy: ENGINES[kind].account.howToAddSite });
}

/** Throws unless the account's own list has this property, and may submit for it. */
export async function checkProperty(site: Site, credentialId: number, id: string): Promise<void> {
  const property = (await propertiesFor(site, credentialId)).find((own) => own.id === id);
  if (property && !property.blocker) return;
  const message = `Nothing can be submitted for ${id}.`;
  const remedy = property?.blocker ?? "Pick one from the account's list.";
  throw new AppError("bad-property", { message, remedy, field: "property" });
}
