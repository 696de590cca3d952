import { withLock } from "../jobs/lock";
import { fileUrl } from "../publish/versions/versions";
import { type FileKind, INDEXED_KINDS } from "../sitemaps/kinds";
import { reloadSite, type Site } from "../sites/site";
import { checkFiles, checkKeyFile } from "./checks/files";
import { checkRobots } from "./checks/robots";
import { auditOwnSitemap, findOtherSitemaps } from "./checks/site-sitemaps";
import { createVisitor, type Visitor } from "./checks/visitor";
import { getDelivery, recordOutcome } from "./delivery";
import { liveFiles, sitemapUrls } from "./live-files";
import { type DeliveryState, deliveryState } from "./state";
import type { Verification } from "./verification";

/** No engine is told of these, and CDNs rewrite HTML, so they don't hold Submit back. */
const NOT_SUBMITTED: readonly FileKind[] = ["html", "llms"];

type Look = Omit<Verification, "version" | "at"> & { verified: boolean };

async function lookAtOwnSitemap(site: Site, url: string, visitor: Visitor): Promise<Look> {
  const ownSitemap = await auditOwnSitemap(site, url, visitor);
  const { check } = await checkRobots(site, { sitemaps: [url], children: [] }, visitor);
  return { files: [], keyFile: null, robots: check, ownSitemap, otherSitemaps: [], verified: ownSitemap.live };
}

async function lookAtFiles(site: Site, visitor: Visitor): Promise<Look> {
  const published = liveFiles(site).filter(({ kind }) => kind !== "key");
  const files = await checkFiles(site, published, visitor);
  const keyFile = site.settings.files.indexNowKeyFile ? await checkKeyFile(site, visitor) : null;
  const sitemaps = sitemapUrls(site);
  const children = published.filter(({ kind }) => INDEXED_KINDS.includes(kind)).map(({ name }) => fileUrl(site, name));
  const { check, named } = await checkRobots(site, { sitemaps, children }, visitor);
  const ours = files.filter(({ state }) => state !== "different").map(({ url }) => url);
  return {
    files,
    keyFile,
    robots: sitemaps.length > 0 ? check : null,
    ownSitemap: null,
    otherSitemaps: await findOtherSitemaps(site, { named, ours }, visitor),
    verified: published.every(({ kind }, at) => NOT_SUBMITTED.includes(kind) || files[at]?.state === "live"),
  };
}

async function verifyLive(site: Site, signal?: AbortSignal): Promise<void> {
  const delivery = getDelivery(site);
  const { method } = delivery;
  const version = site.liveVersion;
  if (version === null && method.kind !== "own") return;
  const visitor = createVisitor(site, delivery, signal);
  try {
    const looking = method.kind === "own" ? lookAtOwnSitemap(site, method.url, visitor) : lookAtFiles(site, visitor);
    const { verified, ...seen } = await looking;
    await recordOutcome(delivery, ({ verifiedVersion }) => ({
      verification: { ...seen, version, at: Date.now() },
      // A version that was live and is no longer counts as never seen.
      verifiedVersion: verified ? version : verifiedVersion === version ? null : verifiedVersion,
    }));
  } finally {
    await visitor.close();
  }
}

/** Looks at the live site as an engine would, and stores what it saw. What it finds wrong is a state, not an error. */
export async function verifySite(site: Site, { signal }: { signal?: AbortSignal } = {}): Promise<DeliveryState> {
  await withLock(`verify-${site.id}`, () => verifyLive(reloadSite(site), signal), { signal });
  return deliveryState(reloadSite(site));
}
