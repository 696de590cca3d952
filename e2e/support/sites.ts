import { ensureSite, getSite } from "../../lib/sites/site";
import { parseSiteAddress } from "../../lib/urls/address";

/** A site that is stored and nothing more: not located, crawled or scheduled. */
export async function storedSite(address: string, options: { name?: string; allowPrivate?: boolean } = {}) {
  return getSite((await ensureSite(parseSiteAddress(address), options)).id);
}
