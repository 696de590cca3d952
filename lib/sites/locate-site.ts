import * as z from "zod";
import { SECOND } from "../base/clock";
import { AppError, isAppError, type NamedProblem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { type Resolver, resolveAllowed } from "../http/addresses";
import { withClient } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import { parseSiteAddress, type SiteAddress } from "../urls/address";

const PROBE_TIME = 8 * SECOND;

/** An address as a person typed it, with their answers so far. */
export const typedAddress = z.object({
  address: z.string().max(LIMITS.urlLength),
  /** One of the folders offered for a deep link; "/" is the whole site. */
  folder: z.string().optional(),
  allowPrivate: z.boolean().optional(),
  /** Take the address even though nothing answers there. */
  evenIfDown: z.boolean().optional(),
});

export type TypedAddress = z.infer<typeof typedAddress>;

export type AddressQuestion =
  { ask: "folder"; origin: string; folders: string[] } | { ask: "private" | "down"; problem: NamedProblem };

export interface LocatedSite {
  address: SiteAddress;
  /** Only when the address really is private, so that a box ticked by mistake grants nothing. */
  allowPrivate: boolean;
}

/** "/blog/2024/" gives "/", "/blog/" and "/blog/2024/". */
function foldersDownTo(folder: string): string[] {
  return [...folder.matchAll(/\//g)].map(({ index }) => folder.slice(0, index + 1));
}

/** The address that the person means, unless it is a deep link and they have yet to say how much of it. */
export function chooseScope(typed: TypedAddress): SiteAddress | AddressQuestion {
  const address = parseSiteAddress(typed.address);
  const { origin } = address;
  const folders = foldersDownTo(address.url.slice(origin.length));
  const folder = folders.length === 1 ? "/" : folders.find((offered) => offered === typed.folder);
  if (folder === undefined) return { ask: "folder", origin, folders };
  return { origin, url: origin + folder, homePath: folder === folders.at(-1) ? address.homePath : folder };
}

async function privateAddressProblem(origin: string, resolver?: Resolver): Promise<NamedProblem | undefined> {
  try {
    await resolveAllowed(new URL(origin).hostname, false, resolver);
  } catch (error) {
    if (isAppError(error, "private-address")) return error.problem;
    if (!isAppError(error)) throw error;
    // A name that is not found shows again when the site is asked, where it may be overruled.
    if (error.problem.kind !== "dns") throw new AppError(error.problem.kind, { ...error.problem, field: "address" });
  }
  return undefined;
}

/** Asks the site's folder once. A page deeper down is the home page only where the folder itself has none. */
async function probe(
  address: SiteAddress,
  allowPrivate: boolean,
  resolver?: Resolver,
  signal?: AbortSignal,
): Promise<SiteAddress> {
  const options = {
    trusted: { url: address.url, allowPrivate },
    timeout: PROBE_TIME,
    proxy: outboundProxy(),
    resolver,
  };
  const { status } = await withClient(options, (client) => client.send({ url: address.url, maxBytes: 0, signal }));
  return status === 403 || status === 404
    ? address
    : { ...address, homePath: address.url.slice(address.origin.length) };
}

function overHttp({ origin, url, homePath }: SiteAddress): SiteAddress {
  const plain = new URL(origin.replace(/^https:/, "http:")).origin;
  return { origin: plain, url: plain + url.slice(origin.length), homePath };
}

/** Checks that an address may be asked and that it answers. With no scheme typed, http is tried after https. */
export async function locateSite(
  address: SiteAddress,
  typed: TypedAddress,
  resolver?: Resolver,
  signal?: AbortSignal,
): Promise<LocatedSite | AddressQuestion> {
  const privateProblem = await privateAddressProblem(address.origin, resolver);
  if (privateProblem && !typed.allowPrivate) return { ask: "private", problem: privateProblem };
  const allowPrivate = privateProblem !== undefined;
  const guessedHttps = address.origin.startsWith("https:") && !/^\W*https\s*[:/]/i.test(typed.address);
  let problem: NamedProblem | undefined;
  for (const candidate of guessedHttps ? [address, overHttp(address)] : [address]) {
    try {
      return { address: await probe(candidate, allowPrivate, resolver, signal), allowPrivate };
    } catch (error) {
      signal?.throwIfAborted();
      if (!isAppError(error)) throw error;
      problem ??= error.problem;
    }
  }
  return problem && !typed.evenIfDown ? { ask: "down", problem } : { address, allowPrivate };
}
