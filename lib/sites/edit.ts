import { fromWallClock } from "../base/clock";
import { AppError } from "../base/errors";
import { seal } from "../settings/secrets";
import { isSiteGone } from "../store/site-deletion";
import { updateSite } from "../store/sites";
import { readAccess, type SiteAccess, siteAccess } from "./access";
import { defaultName, type Site } from "./site";

/** Headers that the client sets itself, or that would break a request. */
const RESERVED_HEADERS = /^(host|connection|content-length|transfer-encoding|upgrade|expect|keep-alive|user-agent)$/i;

/** An empty name goes back to the address. */
export async function renameSite(site: Site, name: string): Promise<void> {
  await updateSite(site.id, { name: name.trim() || defaultName(site.url) });
}

export async function setAllowPrivate(site: Site, allowed: boolean): Promise<void> {
  await updateSite(site.id, { allowPrivate: allowed });
}

/** A paused site does nothing by itself; its files stay published and its buttons still work. */
export async function setPaused(site: Site, paused: boolean): Promise<void> {
  if (isSiteGone(site.id)) return;
  await updateSite(site.id, { paused });
}

export interface TypedAccess {
  user: string;
  /** Empty keeps the stored one. */
  password: string;
  /** One "Name: value" a line. A name alone keeps its stored value. */
  headers: string;
  expiresAt?: number;
}

export function storedAccess(site: Site): SiteAccess | undefined {
  try {
    return readAccess(site);
  } catch {
    // Sealed with a key that has been lost; entering it again is the remedy.
    return undefined;
  }
}

/** What a form may show: no password, and no header's value. */
export function describeAccess(site: Site): Omit<TypedAccess, "password"> & { hasPassword: boolean } {
  const { basicAuth, headers = [], expiresAt } = storedAccess(site) ?? {};
  const names = headers.map(({ name }) => `${name}:`).join("\n");
  return { user: basicAuth?.user ?? "", hasPassword: Boolean(basicAuth?.password), headers: names, expiresAt };
}

function readHeaders(text: string, stored: SiteAccess["headers"]): SiteAccess["headers"] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const refuse = (message: string, remedy = "Write one header a line, as Name: value."): AppError =>
      new AppError("bad-header", { message: `Line ${index + 1}: ${message}`, remedy, field: "headers" });
    const [name = "", ...rest] = line.split(":").map((part, i) => (i === 0 ? part.trim() : part));
    const kept = stored.find((header) => header.name.toLowerCase() === name.toLowerCase())?.value;
    const header = { name, value: rest.join(":").trim() || kept || "" };
    const fault = siteAccess.safeParse({ headers: [header] }).error?.issues[0]?.message;
    if (fault) throw refuse(fault);
    if (RESERVED_HEADERS.test(name)) {
      throw refuse(`Mapwright sets ${name} itself.`, "Remove that line. The user agent is set under Speed.");
    }
    if (header.value === "") throw refuse("The header has no value.");
    return [header];
  });
}

/** The start of that day, in the site's time zone. */
export function expiryTime(site: Site, day: string | null): number | undefined {
  return day ? fromWallClock(Date.parse(day), site.settings.general.timeZone) : undefined;
}

export function readTypedAccess(site: Site, typed: TypedAccess): SiteAccess {
  const stored = storedAccess(site);
  const user = typed.user.trim();
  if (user.includes(":") || (!user && typed.password)) {
    const message = user ? "A user name cannot hold a colon." : "The password needs a user name.";
    throw new AppError("bad-user", { message, remedy: "Enter the two in their own fields.", field: "user" });
  }
  const basicAuth = user ? { user, password: typed.password || (stored?.basicAuth?.password ?? "") } : undefined;
  const headers = readHeaders(typed.headers, stored?.headers ?? []);
  return { basicAuth, headers, expiresAt: typed.expiresAt };
}

export async function saveAccess(site: Site, typed: TypedAccess): Promise<void> {
  const access = readTypedAccess(site, typed);
  // Sealed again, the same credentials would look changed to a form that is open elsewhere.
  if (JSON.stringify(access) === JSON.stringify(storedAccess(site))) return;
  const sealed = access.basicAuth || access.headers.length > 0 ? seal(access) : null;
  await updateSite(site.id, { access: sealed });
}
