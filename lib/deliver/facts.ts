import type { Site } from "../sites/site";
import type { FileState, Verification } from "../store/deliver/verification";
import { type Status, type StatusProblem, statusOf } from "../store/statuses";
import { type Delivery, getDelivery } from "./delivery";
import { type Abilities, type DeliveryKind, describeDelivery } from "./kinds";
import { isOnSiteHost, keyFileUrl } from "./live-files";

type DeliveryStatus = FileState | "unpublished" | "unchecked" | "failed";

export interface DeliveryFacts
  extends Pick<Verification, "files" | "robots" | "ownSitemap" | "otherSitemaps" | "siteFiles" | "servedBySite"> {
  kind: DeliveryKind;
  label: string;
  abilities: Abilities;
  /** The files are addressed on the site's own host. */
  onSiteHost: boolean;
  /** Of the live version. */
  status: DeliveryStatus;
  /** Why the last delivery failed. */
  problem: StatusProblem | null;
  /** The last version whose sitemaps and feeds were all seen live. robots.txt and the key file don't count. */
  verifiedVersion: number | null;
  checkedAt: number | null;
  keyFile: { url: string; state: FileState | "unchecked" | "off" | "unavailable"; detail: string };
}

export function worstState({ files, ownSitemap }: Verification): FileState {
  if (ownSitemap) return ownSitemap.live ? "live" : "missing";
  const worstFirst = ["different", "missing", "not-yet"] as const;
  return worstFirst.find((worst) => files.some(({ state }) => state === worst)) ?? "live";
}

function keyFileOf(site: Site, { carriesFiles }: Abilities, seen: Verification | null): DeliveryFacts["keyFile"] {
  const url = keyFileUrl(site);
  if (!carriesFiles) {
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

/** A list passes the delivery and statuses that it has read for all its sites at once. */
export function deliveryFacts(
  site: Site,
  { method, verification, verifiedVersion }: Delivery = getDelivery(site),
  statusFor: (subject: "delivery" | "live") => Status | undefined = (subject) => statusOf({ siteId: site.id, subject }),
): DeliveryFacts {
  const problem = statusFor("delivery")?.problem ?? null;
  const { label, abilities } = describeDelivery(method);
  const { carriesFiles } = abilities;
  // A site's own sitemap does not change with Mapwright's versions.
  const current = !carriesFiles || verification?.version === site.liveVersion ? verification : null;
  let status: DeliveryStatus = current ? worstState(current) : "unchecked";
  if (status === "live" && statusFor("live")?.state !== "good") status = "unchecked";
  if (problem && status !== "live") status = "failed";
  if (site.liveVersion === null && carriesFiles) status = "unpublished";
  return {
    kind: method.kind,
    label,
    abilities,
    onSiteHost: !carriesFiles || isOnSiteHost(site),
    status,
    problem,
    verifiedVersion,
    checkedAt: verification?.at ?? null,
    files: current?.files ?? [],
    keyFile: keyFileOf(site, abilities, verification),
    robots: verification?.robots ?? null,
    ownSitemap: verification?.ownSitemap ?? null,
    otherSitemaps: verification?.otherSitemaps ?? [],
    siteFiles: verification?.siteFiles,
    servedBySite: verification?.servedBySite,
  };
}
