import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/listed-pages";
import { COMMAND_LINE as actor } from "../../activity/record";
import { getSite, updateSettings } from "../../sites/site";
import { refreshLive } from "../refresh";
import { sectionSizes, unusedPatterns } from "./pattern-use";
import { saveFileSettings } from "./settings";

freshDataFolder();

test("a pattern that selects no page is named, with what was probably meant", async () => {
  const { id } = await storedSite({ "/": {}, "/blog/a": {}, "/blog/b": {}, "/old/a": { verdict: "noindex" } });
  const sections = [
    { name: "blog", patterns: ["/blog/*"] },
    { name: "more", patterns: ["/blog/a", "/blog/", "/old/*", "/"] },
  ];
  await saveFileSettings(getSite(id), { sections }, actor);
  expect(await unusedPatterns(getSite(id), sections[0].patterns, "blog")).toEqual([]);
  expect(await unusedPatterns(getSite(id), sections[1].patterns, "more")).toEqual([
    "Every URL that “/blog/a” matches goes to a section above it.",
    "“/blog/” matches no URL in the sitemap. Did you mean “/blog/*”?",
    "“/old/*” matches no URL in the sitemap.",
  ]);
  expect(await sectionSizes(id, sections)).toEqual([2, 1]);
});

test("the HTML sitemap is called index only outside the site's own folder", async () => {
  const site = await storedSite(["/", "/a"]);
  const named = { stems: { html: "index" } };
  await expect(saveFileSettings(getSite(site.id), named, actor)).rejects.toThrow("home page");
  await updateSettings(site.id, { files: { baseUrl: "https://example.test/maps/" } });
  await saveFileSettings(getSite(site.id), named, actor);
  await site.publish();
  expect(site.names()).toContain("index.html");

  await updateSettings(site.id, { files: { baseUrl: "" } });
  await expect(refreshLive(getSite(site.id))).rejects.toThrow("home page");
  await expect(site.publish()).rejects.toThrow("home page");
});
