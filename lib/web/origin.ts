import { appAddress, configuredAddress } from "../settings/app-settings";
import type { Href } from "./href";

/** The first of a header's comma-separated values, which is the one that the browser's side gave. */
function firstValue(headers: Headers, name: string): string | undefined {
  return headers.get(name)?.split(",")[0]?.trim();
}

/** Whether a request that changes something came from one of Mapwright's own screens, through a proxy or not. */
export function isSameOrigin(headers: Headers): boolean {
  const fetchSite = headers.get("sec-fetch-site");
  if (fetchSite) return fetchSite === "same-origin" || fetchSite === "none";
  const origin = headers.get("origin");
  // Browsers always send one, and nothing else can be tricked into using a person's cookie.
  if (origin === null) return true;
  if (!URL.canParse(origin)) return false;
  const { host } = new URL(origin);
  return (
    host === headers.get("host") || host === firstValue(headers, "x-forwarded-host") || origin === configuredAddress()
  );
}

/** Whether the browser's side of the connection is HTTPS. */
export function isSecure(headers: Headers): boolean {
  return firstValue(headers, "x-forwarded-proto") === "https" || (headers.get("origin") ?? "").startsWith("https:");
}

/** Where to go after signing in: `path` if it is within the admin, else the dashboard. */
export function returnPath(path: string): Href {
  const base = "http://admin.invalid";
  const url = URL.parse(path, base);
  return url?.origin === base && !url.pathname.startsWith("//") ? ((url.pathname + url.search) as Href) : "/";
}

/** The address to give other people: the public one, else the one that this browser sent its action to. */
export function addressForLinks(headers: Headers): string {
  return configuredAddress() || headers.get("origin") || appAddress();
}
