import type { NamedProblem } from "../base/errors";
import type { Site } from "../sites/site";
import { adviseOn } from "./advice";
import { getDelivery } from "./delivery";
import { isOnSiteHost, keyFileUrl } from "./live-files";
import { METHOD_LABELS, type MethodKind } from "./method";
import { type FileState, type Verification, worstState } from "./verification";

export type DeliveryStatus = FileState | "unpublished" | "unchecked" | "failed";

export interface DeliveryFacts extends Pick<Verification, "files" | "robots" | "ownSitemap" | "otherSitemaps"> {
  kind: MethodKind;
  label: string;
  /** The files are addressed on the site's own host. */
  onSiteHost: boolean;
  /** Of the live version. */
  status: DeliveryStatus;
  /** Why the last delivery failed. */
  problem: NamedProblem | null;
  /** The last version whose sitemaps and feeds were all seen live. robots.txt and the key file don't count. */
  verifiedVersion: number | null;
  checkedAt: number | null;
  keyFile: { url: string; state: FileState | "unchecked" | "off" | "unavailable"; detail: string };
}

export interface DeliveryState extends DeliveryFacts {
  summary: string;
  /** The one thing to do. There can be one while the files are live, such as a line for robots.txt. */
  next: string | null;
}

function keyFileOf(site: Site, kind: MethodKind, seen: Verification | null): DeliveryFacts["keyFile"] {
  const url = keyFileUrl(site);
  if (kind === "own") {
    return {
      url,
      state: "unavailable",
      detail: "IndexNow needs a key file on the site, and this site takes no files.",
    };
  }
  if (!site.settings.files.indexNowKeyFile) return { url, state: "off", detail: "IndexNow is turned off." };
  if (seen?.keyFile?.url !== url) return { url, state: "unchecked", detail: "" };
  return { url, state: seen.keyFile.state, detail: seen.keyFile.detail };
}

/** What is known of a site's delivery, without asking the network. Safe to send to a browser. */
export function deliveryState(site: Site): DeliveryState {
  const { method, problem, verification, verifiedVersion } = getDelivery(site);
  const { kind } = method;
  // A site's own sitemap does not change with Mapwright's versions.
  const current = kind === "own" || verification?.version === site.liveVersion ? verification : null;
  let status: DeliveryStatus = current ? worstState(current) : "unchecked";
  if (problem && status !== "live") status = "failed";
  if (site.liveVersion === null && kind !== "own") status = "unpublished";
  const facts: DeliveryFacts = {
    kind,
    label: METHOD_LABELS[kind],
    onSiteHost: kind === "own" || isOnSiteHost(site),
    status,
    problem,
    verifiedVersion,
    checkedAt: verification?.at ?? null,
    files: current?.files ?? [],
    keyFile: keyFileOf(site, kind, verification),
    robots: verification?.robots ?? null,
    ownSitemap: verification?.ownSitemap ?? null,
    otherSitemaps: verification?.otherSitemaps ?? [],
  };
  return { ...facts, ...adviseOn(site, facts) };
}
