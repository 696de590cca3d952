import { COMMAND_LINE } from "../../lib/activity/record";
import { chooseDelivery } from "../../lib/deliver/choose";
import { auditSite } from "../../lib/health/audit";
import { addPages } from "../../lib/pages/add";
import { saveImport } from "../../lib/pages/import/imports";
import { reviewList } from "../../lib/pages/import/review";
import { addRule } from "../../lib/pages/rules/rules";
import { addSite } from "../../lib/pipeline/add-site";
import { requestCrawl, requestLiveCheck, requestPublish, requestSubmit } from "../../lib/pipeline/requests";
import { startCheck } from "../../lib/redirects/checks";
import { writeSamplePage } from "../../lib/sample/pages";
import { trySample } from "../../lib/sample/sample";
import { ensureSite, getSite } from "../../lib/sites/site";
import { siteWork } from "../../lib/status/work";
import { sql } from "../../lib/store/database/sql";
import { recordHarm } from "../../lib/store/monitor/incident-pages";
import { incidentFor, openIncident } from "../../lib/store/monitor/incidents";
import { findPageId } from "../../lib/store/pages/pages";
import { listChecks } from "../../lib/store/redirects/checks";
import { write } from "../../lib/store/transaction";
import { turnOnEngine } from "../../lib/submit/engines/manage";
import { normalizePath } from "../../lib/urls/identity";
import { until } from "./program.mjs";

// The sites of an agency, made through a running app's worker.

const MARKUP = `"'></title><x-injected onmouseover="throw 1">&amp;`;

async function finish(siteId: number, ...requests) {
  await until(
    "the first crawl",
    () => sql("SELECT 1 FROM Crawl WHERE siteId = ?").get(siteId) && !siteWork(siteId).busy,
  );
  for (const request of requests) {
    await request(siteId, COMMAND_LINE);
    await until(request.name, () => !siteWork(siteId).busy);
  }
}

/** The sample site, published and submitted twice, with markup in its name, a title, a text, a URL and a rule. */
export async function fullSite() {
  const id = await trySample(COMMAND_LINE);
  await finish(id, requestPublish, requestSubmit);
  sql("UPDATE Site SET name = ? WHERE id = ?").run(`Millrace ${MARKUP}`, id);
  const site = getSite(id);
  await writeSamplePage(site, { path: "/", title: MARKUP, text: MARKUP });
  await addPages(site, [{ path: normalizePath(`/a${MARKUP}`) }]);
  await addRule(site, { pattern: `/b${MARKUP}*`, action: "exclude", note: MARKUP }, COMMAND_LINE);
  await finish(id, requestCrawl, requestSubmit);
  const harm = { pageId: findPageId(id, normalizePath(`/a${MARKUP}`)), before: MARKUP, after: MARKUP, at: Date.now() };
  await write(() => {
    recordHarm(id, "noindex", harm);
    openIncident(incidentFor(id, "noindex", harm.at));
  });
  await auditSite(site);
  const list = Buffer.from(`/breads/rye/\n/c${MARKUP}\nhttps://elsewhere.test/\n`);
  await startCheck(site, { source: { kind: "list", name: MARKUP, bytes: list }, samePath: true }, COMMAND_LINE);
  await until("the migration check", () => listChecks(id)[0].finishedAt);
  return { id, importId: await saveImport(id, "add", MARKUP, await reviewList(site, "add", list)) };
}

/** A site that nobody has crawled. */
export async function emptySite(origin: string) {
  return (await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true })).id;
}

/** A published site whose sitemaps never reached it. Then its pages became noindex, and then it went down. */
export async function brokenSite(serve) {
  const posts = Array.from({ length: 20 }, (_, n) => `/post-${n}`);
  const state = { head: "", status: 200 };
  const origin = await serve(({ url }, response) => {
    const status = state.status === 200 && url !== "/" && !posts.includes(url) ? 404 : state.status;
    const links = url === "/" ? posts.map((path) => `<a href="${path}">${path}</a>`).join(" ") : state.head;
    response
      .writeHead(status, { "content-type": "text/html" })
      .end(`<title>Page ${url}</title>${links}<p>On ${url}</p>`);
  });
  const { id } = await addSite({ address: origin, allowPrivate: true, name: "Harbour Dental" }, COMMAND_LINE);
  await turnOnEngine(id, { kind: "ping", address: `${origin}/ping`, allowPrivate: true }, COMMAND_LINE);
  await finish(id, requestPublish, requestSubmit);
  await chooseDelivery(getSite(id), { method: { kind: "own", url: `${origin}/sitemap.xml` } }, COMMAND_LINE);
  state.head = '<meta name="robots" content="noindex">';
  await finish(id, requestLiveCheck, requestCrawl);
  state.status = 403;
  await finish(id, requestCrawl);
  return id;
}
