import { AppError, isAppError, type Problem, problemOf } from "../../base/errors";
import { isLocalUrl, type Resolver, resolveAllowed } from "../../http/addresses";
import type { Endpoint } from "./endpoints";

export const PRIVATE_SITE: Problem = {
  message: "This site has a private address, so it is never announced to a public engine.",
  remedy: "If it is a copy of a public site, give the public URL in the site's settings.",
};

export const PRIVATE_FILES: Problem = {
  message: "The sitemaps are served at a private address, which engines cannot reach.",
  remedy: "Put the sitemaps on the site, on the Delivery screen, or give Mapwright a public URL under Settings.",
};

async function isPrivate(url: string, resolver?: Resolver): Promise<boolean> {
  if (isLocalUrl(url)) return true;
  try {
    await resolveAllowed(new URL(url).hostname, false, resolver);
    return false;
  } catch (error) {
    if (isAppError(error, "private-address")) return true;
    throw error;
  }
}

/** Throws if a public engine would be sent a private address. An engine without `allowPrivate` is always public. */
export async function keepPrivate(engine: Endpoint, root: string, files?: string, resolver?: Resolver): Promise<void> {
  if (engine.allowPrivate && (await isPrivate(engine.address, resolver))) return;
  if (await isPrivate(root, resolver)) throw new AppError("private-site", PRIVATE_SITE);
  if (files && (await isPrivate(files, resolver))) throw new AppError("private-site", PRIVATE_FILES);
}

/** Refuses a local address that could not be contacted, so that the form can say so beside the field. */
export async function checkReachable({ address, allowPrivate }: Endpoint): Promise<void> {
  if (!isLocalUrl(address)) return;
  await resolveAllowed(new URL(address).hostname, allowPrivate).catch((error: unknown) => {
    const { kind, ...problem } = problemOf(error);
    throw new AppError(kind, { ...problem, field: "address" });
  });
}
