import { expect, test } from "vitest";
import { crawledSite, html, moved, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { EDITOR, work } from "@/e2e/support/sample-cycle";
import { serveFromMapwright } from "../deliver/served";
import { readStored } from "../files/store";
import { servedFile } from "../publish/versions/contents";
import { publicAddressSetting } from "../settings/app-settings";
import { siteOverview } from "../status/overview";
import { siteProgress } from "../status/progress";
import { siteWork } from "../status/work";
import { turnOnEngine } from "../submit/engines/manage";
import { queueDelivery, requestCrawl, requestDelivery, requestLiveCheck, requestPublish } from "./requests";

freshDataFolder();

/** A published site whose files are at Mapwright's address, with nothing added to the site. */
async function servedSite() {
  const web = await crawledSite(withHome({ "/a": html("A") }));
  const read = (url) => {
    const file = servedFile(web.site().publicId, url.split("/").at(-1));
    return file && readStored(file.hash).toString();
  };
  const mapwright = await serve(({ url }, response) => response.writeHead(read(url) ? 200 : 404).end(read(url)));
  await publicAddressSetting.set(mapwright);
  await serveFromMapwright(web.id);
  const root = `${mapwright}/s/${web.site().publicId}`;
  /** Gives the overview's Live step afterwards. */
  const press = async (request) => {
    await request(web.id, EDITOR);
    await work();
    return (await siteProgress(web.site(), siteWork(web.id))).live;
  };
  await press(requestCrawl);
  const forward = ({ url }) => (read(url) ? textFile(read(url)) : { status: 404 });
  const overview = async () =>
    siteOverview(web.site(), await siteProgress(web.site(), siteWork(web.id)), { critical: 0 });
  return { ...web, root, read, press, forward, overview, first: await press(requestPublish) };
}

test("files at Mapwright's address are verified only once the site's robots.txt leads there", async () => {
  const { pages, root, press, first } = await servedSite();
  expect(first).toMatchObject({ state: "to-do", detail: "Not on the site yet" });
  expect(first.next.text).toContain("at Mapwright's URL, but nothing on the site leads search engines there");
  pages["/robots.txt"] = textFile(`Sitemap: ${root}/sitemap.xml`);
  expect(await press(requestLiveCheck)).toMatchObject({ state: "done", detail: "Verified, through robots.txt" });
});

test("losing the line in robots.txt is an incident until it is back, and never having had it is none", async () => {
  const { pages, root, press, overview } = await servedSite();
  async function after(robots) {
    pages["/robots.txt"] = robots;
    await press(requestLiveCheck);
    const { live, tasks } = await overview();
    return [live.reply, ...tasks.incidents.map(({ subject }) => subject)];
  }
  const [named, unnamed] = [textFile(`Sitemap: ${root}/sitemap.xml`), textFile("User-agent: *")];
  expect(await after(unnamed)).toEqual(["Not yet"]);
  expect(await after(named)).toEqual(["Yes"]);
  await after({ status: 500 });
  expect(await after(unnamed)).toEqual(["No", "discovery"]);
  expect(await after({ status: 500 })).toEqual(["No", "discovery"]);
  expect(await after(named)).toEqual(["Yes"]);
});

test("an engine that has never had its key file needs somebody, though nothing broke", async () => {
  const { id, pages, root, press, overview } = await servedSite();
  const address = await serve((_, response) => response.end());
  await turnOnEngine(id, { kind: "indexnow", address, allowPrivate: true, standIn: true }, EDITOR);
  pages["/robots.txt"] = textFile(`Sitemap: ${root}/sitemap.xml`);
  await press(requestPublish);
  expect(await overview()).toMatchObject({
    live: { reply: "Yes" },
    engines: { reply: "No", detail: "Cannot be sent" },
    tasks: { reply: "Yes", incidents: [], toDo: [{ text: "A search engine has yet to be set up." }] },
  });
});

test.each([
  { screen: "Delivery", check: requestLiveCheck },
  { screen: "the overview", check: requestDelivery },
])("Check Now on $screen notices that the site serves the files", async ({ check }) => {
  const { pages, origin, root, read, press, forward, overview } = await servedSite();
  pages.otherwise = forward;
  expect(await press(queueDelivery)).toMatchObject({ state: "to-do", next: { button: { label: "Check Now" } } });
  expect(read("sitemap.xml")).toContain(root);
  expect(await press(check)).toMatchObject({ state: "done", detail: "Verified" });
  expect(read("sitemap.xml")).toContain(`<loc>${origin}/sitemap-pages-1.xml</loc>`);
  expect(read("rss.xml")).not.toContain(root);

  pages["/robots.txt"] = textFile("User-agent: *\nDisallow: /sitemap");
  expect(await press(check)).toMatchObject({ state: "trouble", detail: "Blocked by robots.txt" });
  expect((await overview()).tasks.incidents).toMatchObject([{ subject: "discovery", cause: "blocked" }]);
});

test("the files stay at Mapwright's address if the site only redirects there, or serves only the index", async () => {
  const { pages, root, read, press, forward } = await servedSite();
  pages.otherwise = ({ url }) => (read(url) ? moved(root + url) : { status: 404 });
  expect((await press(requestLiveCheck)).detail).toBe("Not on the site yet");
  Object.assign(pages, { otherwise: undefined, "/sitemap.xml": forward });
  expect((await press(requestLiveCheck)).detail).toBe("Not on the site yet");
  expect(read("sitemap.xml")).toContain(root);
});
