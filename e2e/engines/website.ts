import { beginCrawl } from "../../lib/crawl/crawls";
import { runCrawl } from "../../lib/crawl/run";
import { serveFromMapwright } from "../../lib/deliver/served";
import { readStored } from "../../lib/files/store";
import { prepareAndSubmit } from "../../lib/pipeline/submit";
import { publishSite } from "../../lib/publish/publish";
import { versionFiles } from "../../lib/publish/versions/versions";
import { hubStandIn } from "../../lib/sample/stand-ins/hub";
import { indexNowStandIn } from "../../lib/sample/stand-ins/indexnow";
import { ensureSite, getSite } from "../../lib/sites/site";
import { sql } from "../../lib/store/database/sql";
import { addCredential } from "../../lib/submit/accounts/credentials";
import { setServiceAddresses } from "../../lib/submit/engines/change-endpoints";
import { turnOnEngine } from "../../lib/submit/engines/manage";
import { parseSiteAddress } from "../../lib/urls/address";
import { bingStandIn } from "./bing";
import { googleStandIn, serviceAccount } from "./google";
import { pingStandIn } from "./ping";
import { withFaults } from "./stand-in";
import { yandexHostId, yandexStandIn } from "./yandex";

export const EDITOR = { id: "editor", name: "Editor" };
export const BING_KEY = "bing0123456789secret";
export const YANDEX_TOKEN = "y0_yandex-secret-token";
export const GOOGLE_ACCOUNT = serviceAccount();

/**
 * A small site on loopback that shows its published files in its own root, crawled and published once. Change `pages`,
 * then `republish()`. A name in `overrides` answers with that text instead, or with 404 for null.
 */
export async function website(
  serve,
  { pages = { "/about": "About us", "/prices": "Bread costs 3" }, home = "/" } = {},
) {
  const overrides = new Map();
  const texts = { [home]: "Welcome", ...pages };
  let id = 0;
  function answer({ url }, response) {
    const { liveVersion } = getSite(id);
    const file = versionFiles(id, liveVersion ?? 0).find(({ name }) => url.endsWith(`/${name}`));
    const links = Object.keys(texts).map((path) => `<a href="${path}">Link</a>`);
    const head = `<title>Page ${url}</title><meta property="article:modified_time" content="2020-01-02T03:04:05Z">`;
    const page = texts[url] && `<html><head>${head}</head><nav>${links}</nav><main><p>${texts[url]}</p></main></html>`;
    const body = overrides.has(url) ? overrides.get(url) : (page ?? (file && readStored(file.hash)));
    const type = page ? "text/html" : url.endsWith(".xml") ? "application/xml" : (file?.contentType ?? "text/plain");
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body ?? "");
  }
  const origin = await serve(answer);
  const origins = [origin];
  ({ id } = await ensureSite(parseSiteAddress(origin + home), { allowPrivate: true }));
  await serveFromMapwright(id, { onSiteHost: true });

  const site = () => getSite(id);
  const publish = () => publishSite(site(), { actor: EDITOR, force: true });
  async function republish() {
    await runCrawl(site(), await beginCrawl(site(), { kind: "full" }));
    await publish();
  }
  await republish();

  async function own(kind, standIn, path) {
    const address = (await serve(standIn.handle)) + path;
    return { ...standIn, id: await turnOnEngine(id, { kind, address, allowPrivate: true }, EDITOR) };
  }
  async function withAccount(kind, standIn, secret, property) {
    await setServiceAddresses({ [kind]: { address: await serve(standIn.handle), allowPrivate: true } }, EDITOR);
    const credentialId = await addCredential({ kind, secret }, EDITOR);
    return { ...standIn, credentialId, id: await turnOnEngine(id, { kind, credentialId, property }, EDITOR) };
  }
  const root = `${origin}/`;
  const reach = { origins: () => origins };

  return {
    ...{ id, origin, root, texts, overrides, site, publish, republish },
    submit: (options = {}) => prepareAndSubmit(site(), { actor: EDITOR, ...options }),
    pageId: (path) => sql("SELECT id FROM Page WHERE siteId = ? AND path = ?").pluck().get(id, path),
    /** Serves the same site at one more origin, which it returns. */
    async serveElsewhere() {
      origins.push(await serve(answer));
      return origins.at(-1);
    },
    /** Addresses without the origin, in order. */
    local: (urls) => urls.map((url) => url.replace(origin, "")).sort(),
    /** Each starts that engine's stand-in, and turns the engine on. */
    on: {
      indexnow: () => own("indexnow", withFaults(indexNowStandIn(reach)), "/indexnow"),
      websub: () => own("websub", withFaults(hubStandIn(reach)), "/hub"),
      ping: (query = "", key = undefined) => own("ping", pingStandIn({ key }), `/ping${query}`),
      google() {
        const standIn = googleStandIn({ account: GOOGLE_ACCOUNT, properties: { [root]: "siteFullUser" } });
        return withAccount("google", standIn, GOOGLE_ACCOUNT.file, root);
      },
      bing: () => withAccount("bing", bingStandIn({ apiKey: BING_KEY, sites: { [root]: true } }), BING_KEY, root),
      yandex() {
        const standIn = yandexStandIn({ token: YANDEX_TOKEN, hosts: { [root]: true } });
        return withAccount("yandex", standIn, YANDEX_TOKEN, yandexHostId(root));
      },
    },
  };
}
