import { expect, test } from "vitest";
import { crawledSite, html, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { COMMAND_LINE } from "../activity/record";
import { readGenerateOptions } from "../cli/generate-options";
import { readStored } from "../files/store";
import { findSharedText, ownTitle } from "../sitemaps/shared-text";
import { renameSite } from "../sites/edit";
import { getSite } from "../sites/site";
import { publishSite } from "./publish";

freshDataFolder();

const DATED = '<meta property="article:modified_time" content="2024-03-05T10:00:00Z">';
const fileOf = ({ files }, name) => readStored(files.find((file) => file.name === name).hash).toString();
const texts = (xml, tag) => [...xml.matchAll(new RegExp(`<${tag}>([^<]*)`, "g"))].map((match) => match[1]);

test.each([
  ["Post # | Acme", 5, "Cats | dogs | Acme", "Cats | dogs"],
  ["Post # | Acme", 5, "Acme", "Acme"],
  ["Post # | Acme", 4, "Post 1 | Acme", "Post 1 | Acme"],
  ["Acme: Post #", 5, "Acme: Prices: a list", "Prices: a list"],
  ["Post # – Blog – Acme", 5, "About – Acme", "About"],
  ["Post # – Blog – Acme", 5, "Post 1 – Blog – Acme", "Post 1"],
  ["Acme » Post # | Shop", 5, "Acme » Post 1 | Shop", "Post 1"],
  ["Acme | Shop", 9, "Acme | Shop", "Acme | Shop"],
  ["Post #-Acme", 5, "Post 1-Acme", "Post 1-Acme"],
])("among titles like “%s” (%i), “%s” is “%s”", (form, count, title, expected) => {
  const pages = numbered(count, (n) => ({ title: form.replace("#", n), description: null }));
  expect(ownTitle(title, findSharedText(pages))).toBe(expected);
});

test("entries leave out the suffix and the description that most pages share", async () => {
  const post = (n) => {
    const head = `${DATED}<meta name="description" content="${n === 1 ? "The first." : "Fine things."}">`;
    return [`/p${n}`, html(`Post ${n}`, { head }).replace("</title>", " | Acme</title>")];
  };
  const site = await crawledSite(withHome(Object.fromEntries(numbered(5, post))));
  await site.crawl();
  const publication = await site.publish();
  const atom = fileOf(publication, "atom.xml");
  expect(texts(atom, "title").slice(1, 3)).toEqual(["Post 1", "Post 2"]);
  expect(texts(atom, "summary").slice(0, 2)).toEqual(["The first.", "All about Post 2."]);
  expect(fileOf(publication, "sitemap.html") + fileOf(publication, "llms.txt")).not.toContain("| Acme");
  expect(await site.publish()).toMatchObject({ outcome: "unchanged" });
});

test("a feed bears the name from --name, else the editor's, else the site's own", async () => {
  const site = await crawledSite({ "/": html("Home", { head: '<meta property="og:site_name" content="Gazette">' }) });
  const title = (publication) => texts(fileOf(publication, "rss.xml"), "title")[0];
  await site.crawl();
  expect(title(await site.publish())).toBe("Gazette");
  await renameSite(site.site(), "The Gazette");
  const { overrides } = readGenerateOptions([site.origin, "--out", "out", "--name", "Evening Gazette"]);
  expect(title(await publishSite(getSite(site.id, overrides), { actor: COMMAND_LINE }))).toBe("Evening Gazette");
  expect(title(await site.publish())).toBe("The Gazette");
  expect(() => readGenerateOptions([site.origin, "--out", "out", "--name", " "])).toThrow(/--name needs/);
});
