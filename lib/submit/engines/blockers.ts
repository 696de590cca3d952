import type { Problem } from "../../base/errors";
import type { DeliveryState } from "../../deliver/state";
import { isLocalUrl } from "../../http/addresses";
import { fileUrl } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { accountProblem } from "../accounts/credentials";
import { covers, coversAnyAlias } from "../accounts/property-scope";
import type { Endpoint } from "./endpoints";
import { ENGINES, type EngineKind, needsOwnFiles } from "./kinds";
import { type Engine, enabledEngines } from "./lookup";
import { PRIVATE_FILES, PRIVATE_SITE } from "./privacy";

/**
 * Why nothing can go to an engine now. "unavailable" is no fault: that engine does not suit this site.
 * "files-elsewhere" holds back only the files, so pages that an editor chose still go.
 */
export interface Blocker extends Problem {
  kind: "unavailable" | "key-file" | "set-up" | "files-elsewhere";
}

/** Why an engine of this kind, at this address, is of no use to the site. */
export function unavailability(
  site: Site,
  engine: Endpoint & { kind: EngineKind },
  delivery: DeliveryState,
): Problem | undefined {
  const { label, needsKeyFile, needsHubLink } = ENGINES[engine.kind];
  if (!delivery.abilities.carriesFiles && needsOwnFiles(engine.kind)) {
    const needed = needsKeyFile ? `${label} needs a key file` : "A hub needs Mapwright's feeds";
    return {
      message: `${needed} on the site, and this site keeps its own sitemap and takes no files.`,
      remedy: "Search Console, Bing Webmaster and Yandex Webmaster work without.",
    };
  }
  if (!engine.allowPrivate && isLocalUrl(publicRoot(site.scope))) return PRIVATE_SITE;
  const { rss, atom } = site.settings.files.kinds;
  if (needsHubLink && !rss && !atom) {
    return {
      message: "A hub announces feeds, and this site's are turned off.",
      remedy: "Turn one on in the site's settings.",
    };
  }
  return undefined;
}

/** Where the announced files lie. */
export function filesAddress(site: Site, { abilities, ownSitemap }: DeliveryState): string {
  return abilities.carriesFiles ? fileUrl(site, "") : (ownSitemap?.url ?? publicRoot(site.scope));
}

function setUpBlocker(site: Site, engine: Engine, delivery: DeliveryState): Blocker | undefined {
  const files = filesAddress(site, delivery);
  const { label, account, takesFiles } = ENGINES[engine.kind];
  const missingKey = account && accountProblem(engine);
  if (missingKey) return { ...missingKey, kind: "set-up" };
  if (takesFiles && !engine.allowPrivate && isLocalUrl(files)) return { ...PRIVATE_FILES, kind: "set-up" };
  const takesIn = (url: string): boolean =>
    (account?.coversAliases ? coversAnyAlias : covers)(engine.property ?? "", url);
  if (!account || takesIn(files)) return undefined;
  if (!takesIn(publicRoot(site.scope))) {
    return {
      kind: "set-up",
      message: `The property ${engine.property} does not take in the site's URL.`,
      remedy: "Ask an administrator to pick another under Submit to Engines.",
    };
  }
  return {
    kind: "files-elsewhere",
    message: `${label} takes only files on the site's own host, and these are served elsewhere.`,
    remedy:
      "Put the sitemaps on the site, on the Delivery screen. Until then, engines find them through the line in robots.txt.",
  };
}

/** What is known to keep anything from being sent, without asking the network. */
export function blockerFor(site: Site, engine: Engine, delivery: DeliveryState): Blocker | undefined {
  const unavailable = unavailability(site, engine, delivery);
  if (unavailable) return { ...unavailable, kind: "unavailable" };
  const blocker = setUpBlocker(site, engine, delivery);
  if (blocker) return blocker;
  const { keyFile } = delivery;
  if (!ENGINES[engine.kind].needsKeyFile || keyFile.state === "live") return undefined;
  return {
    kind: "key-file",
    message: "IndexNow's key file has not been seen on the site.",
    remedy: `Upload a text file that holds only ${site.indexNowKey}, so that it opens at ${keyFile.url}`,
  };
}

/** The engines that suit the site. The others are not failing: they are simply left out. */
export function usableEngines(site: Site, delivery: DeliveryState): Engine[] {
  return enabledEngines(site.id).filter((engine) => blockerFor(site, engine, delivery)?.kind !== "unavailable");
}
