import { expect, test } from "vitest";
import { googleStandIn } from "@/e2e/engines/google";
import { GOOGLE_ACCOUNT } from "@/e2e/engines/website";
import { crawledSite, html, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { EDITOR } from "@/e2e/support/sample-cycle";
import { storedSite } from "@/e2e/support/sites";
import { chooseDelivery } from "../deliver/choose";
import { recommendDelivery } from "../deliver/recommendation";
import { serveFromMapwright } from "../deliver/served";
import { publicAddressSetting } from "../settings/app-settings";
import { getSite, updateSettings } from "../sites/site";
import { describeRunningCrawl } from "../status/crawl-progress";
import { sql } from "../store/database/sql";
import { addCredential } from "../submit/accounts/credentials";
import { setServiceAddresses } from "../submit/engines/change-endpoints";
import { enabledEngines } from "../submit/engines/lookup";
import { recommendEngines } from "../submit/engines/recommendation";
import { startEngines } from "./setup-engines";

freshDataFolder();

async function publicSite(columns = {}) {
  const { id } = await storedSite("https://shop.example/");
  for (const [name, value] of Object.entries(columns)) sql(`UPDATE Site SET ${name} = ? WHERE id = ?`).run(value, id);
  await serveFromMapwright(id);
  return getSite(id);
}

const WORDPRESS = { advertised: '{"wordpressApi":"https://shop.example/wp-json/"}' };
const SHOPIFY = { robotsTxt: "# we use Shopify as our ecommerce platform\nSitemap: https://shop.example/all.xml" };

test.each([
  { site: {}, reachable: true, best: { kind: "served" } },
  { site: {}, reachable: false, best: { kind: "sftp" } },
  { site: WORDPRESS, reachable: true, best: { kind: "wordpress" } },
  { site: WORDPRESS, reachable: false, best: { kind: "sftp" } },
  { site: SHOPIFY, reachable: false, best: { kind: "own", url: "https://shop.example/all.xml" } },
  { site: { robotsTxt: "# Squarespace Robots Txt" }, best: { kind: "own", url: "https://shop.example/sitemap.xml" } },
  { site: { robotsTxt: "# Moved from Shopify\nDisallow: /shopify" }, reachable: true, best: { kind: "served" } },
])("$best.kind suits $site, with Mapwright reachable: $reachable", async ({ site, reachable, best }) => {
  if (reachable) await publicAddressSetting.set("https://mapwright.example");
  expect(recommendDelivery(await publicSite(site))).toMatchObject(best);
});

test("only engines that can work with the delivery are recommended", async () => {
  await publicAddressSetting.set("https://mapwright.example");
  const { id } = await publicSite();
  await addCredential({ kind: "google", secret: GOOGLE_ACCOUNT.file }, EDITOR);
  const advice = async () =>
    Object.fromEntries((await recommendEngines(getSite(id))).map((one) => [one.kind, one.advice]));
  expect(await advice()).toMatchObject({ indexnow: "possible", google: "possible", websub: "recommended" });
  await chooseDelivery(getSite(id), { method: { kind: "zip", baseUrl: "" } }, EDITOR);
  expect(await advice()).toMatchObject({ indexnow: "recommended", google: "recommended", bing: "no-account" });
  await chooseDelivery(getSite(id), { method: { kind: "own", url: "https://shop.example/sitemap.xml" } }, EDITOR);
  expect(await advice()).toMatchObject({ indexnow: "unavailable", websub: "unavailable", google: "recommended" });
});

test("an account is linked only to a site that it lists, and the other site is told why not", async () => {
  const [known, unknown] = [await crawledSite({}), await crawledSite({})];
  const google = googleStandIn({ account: GOOGLE_ACCOUNT, properties: { [known.site().url]: "siteFullUser" } });
  await setServiceAddresses({ google: { address: await serve(google.handle), allowPrivate: true } }, EDITOR);
  await addCredential({ kind: "google", secret: GOOGLE_ACCOUNT.file }, EDITOR);
  expect(await startEngines(known.site(), ["google"], EDITOR)).toEqual([]);
  expect(enabledEngines(known.id)).toMatchObject([{ kind: "google", property: known.site().url }]);
  expect(await startEngines(unknown.site(), ["google"], EDITOR)).toEqual([expect.stringMatching(/off.*does not list/)]);
  expect(enabledEngines(unknown.id)).toEqual([]);
});

test("a running crawl says how far it is, and who slows it down", async () => {
  const web = await crawledSite({ "/robots.txt": textFile(""), "/": html("Home") });
  const crawl = { ...(await web.crawl()), phase: "fetch", found: 130, fetched: 10, rate: 0.1 };
  const progress = "Fetched 10 of the 130 URLs found so far.";
  expect(describeRunningCrawl(web.site(), { ...crawl, rate: 0 })).toBe(progress);
  const slow = { ...web.site(), robotsTxt: "User-agent: *\nCrawl-delay: 10" };
  expect(describeRunningCrawl(slow, crawl)).toBe(
    `${progress} At this pace, the rest takes about 20 minutes. The site's robots.txt allows one request every 10 seconds.`,
  );
  const chosen = await updateSettings(web.id, { speed: { delay: 2000 } });
  expect(describeRunningCrawl(chosen, crawl)).toContain(
    "The crawl speed in Settings allows one request every 2 seconds",
  );
});
