import { AppError, isAppError } from "../base/errors";
import { findSite, findSiteId, getSite, type Site } from "../sites/site";
import { allSiteIds } from "../store/sites";
import { parseSiteAddress } from "../urls/address";

export async function allSites(): Promise<Site[]> {
  return (await allSiteIds()).flatMap((id) => findSite(id) ?? []);
}

function idAtAddress(typed: string): number | undefined {
  try {
    return findSiteId(parseSiteAddress(typed));
  } catch (error) {
    if (isAppError(error, "bad-address")) return undefined;
    throw error;
  }
}

/** The site that a person means by its id, its name or its address. */
export async function siteNamed(typed: string): Promise<Site> {
  const wanted = typed.trim().toLowerCase();
  const sites = await allSites();
  const withId = sites.find(({ id }) => String(id) === wanted);
  const named = withId ? [withId] : sites.filter(({ name }) => name.toLowerCase() === wanted);
  if (named.length > 1) {
    const remedy = `Use an id instead: ${named.map(({ id, url }) => `${id} is ${url}`).join(", ")}.`;
    throw new AppError("ambiguous-site", { message: `Several sites are called '${typed}'.`, remedy });
  }
  const id = named[0]?.id ?? idAtAddress(typed);
  if (id !== undefined) return getSite(id);
  const remedy = "`mapwright sites` lists them, and `mapwright add URL` adds one.";
  throw new AppError("no-such-site", { message: `No site has the id, name or URL '${typed}'.`, remedy });
}
