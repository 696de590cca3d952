import { isIP } from "node:net";
import { AppError } from "../base/errors";
import { dropTracking, escapePath, normalizePath } from "./identity";
import { folderOf } from "./scope";

export interface SiteAddress {
  origin: string;
  /** The scope: the origin and the folder. */
  url: string;
  homePath: string;
}

function refuse(message: string, remedy = "Type it as it appears in the browser, such as example.com."): AppError {
  return new AppError("bad-address", { message, remedy, field: "address" });
}

/** Hosts that rarely have a certificate. */
function looksLocal({ hostname, port }: URL): boolean {
  return isIP(hostname.replace(/[[\]]/g, "")) !== 0 || /(^|\.)localhost$/.test(hostname) || !/^(|443|8443)$/.test(port);
}

/** Reads a site's address as people type or paste it. */
export function parseSiteAddress(typed: string): SiteAddress {
  const text = typed
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^[<"'“«]|[>"'”»]$/g, "")
    .replace(/^(https?)(?:\s*:\s*\/*|\/\/)\s*/i, "$1://");
  if (text === "") throw refuse("The site's URL is missing.");
  const scheme = /^([a-z][a-z+-]*):(?!\d)/i.exec(text)?.[1]?.toLowerCase();
  if (scheme && scheme !== "http" && scheme !== "https") {
    throw refuse(`Only http and https URLs can be crawled, and this one starts with “${scheme}:”.`);
  }
  const bare = text.replace(/^\/\//, "");
  let url = URL.parse(scheme ? text : `https://${bare}`);
  if (url && !scheme && looksLocal(url)) url = URL.parse(`http://${bare}`);
  if (!url || !/^(\[.*\]|[\w-]+(\.[\w-]+)*\.?)$/.test(url.hostname)) throw refuse(`“${text}” is not a URL.`);
  if (url.username || url.password) {
    throw refuse(
      "The URL holds a user name or password.",
      "Leave them out here, and enter them under the site's access settings.",
    );
  }
  if (!scheme && !url.hostname.includes(".") && !looksLocal(url)) {
    throw refuse(`“${text}” has no ending such as .com.`, "Add the ending, or start with http:// for a local name.");
  }
  return {
    origin: url.origin,
    url: url.origin + normalizePath(folderOf(url.pathname)),
    homePath: escapePath(dropTracking(url.pathname + url.search)),
  };
}
