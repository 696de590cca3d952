import { expect, test } from "vitest";
import { crawledSite, html, moved, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { jsonLd } from "@/e2e/support/reading";
import { COMMAND_LINE as actor } from "../../activity/record";
import { listRules } from "../../store/rules";
import { readSetup, writeSetup } from "../setup/file";
import { rulesAfter } from "../setup/rule-changes";
import { checkRule } from "./check";
import { previewRule } from "./preview";
import { addRule } from "./rules";

freshDataFolder();

const product = (title, availability) =>
  html(title, { head: jsonLd({ "@type": "Product", offers: { availability } }) });

function shop() {
  return crawledSite({
    "/": html("Home", { links: ["/mug", "/jug", "/fr/", "/old", "/item?colour=dark+red", "/item?print", "/a.pdf"] }),
    "/robots.txt": textFile("Sitemap: ORIGIN/urls.txt"),
    "/urls.txt": textFile("ORIGIN/deeper\nORIGIN/orphan"),
    "/mug": product("Mug", "https://schema.org/InStock"),
    "/jug": product("Jug", "https://schema.org/OutOfStock"),
    "/fr/": html("Accueil").replace('lang="en"', 'lang="fr-CA"'),
    "/old": moved("/essay"),
    "/essay": html("Essay", { main: `<p>${"word ".repeat(200)}</p>`, links: ["/deep"] }),
    "/deep": html("Deep", { links: ["/deeper"] }),
    "/deeper": html("Deeper"),
    "/orphan": html("Orphan"),
    "/item?colour=dark+red": html("Red"),
    "/item?print": html("Plain"),
    "/a.pdf": textFile("%PDF-1.4", "application/pdf"),
  });
}

const excluded = (site) => Object.entries(site.by("verdict")).flatMap(([path, is]) => (is === "rule" ? path : []));

test.each([
  [{ parameter: "colour" }, ["/item?colour=dark+red"]],
  [{ parameter: "colour=dark r*" }, ["/item?colour=dark+red"]],
  [{ parameter: "colour=blue" }, []],
  [{ parameter: "?print" }, ["/item?print"]],
  [{ language: "de, FR" }, ["/fr/"]],
  [{ language: "fr-FR" }, []],
  [{ schemaType: "https://schema.org/product" }, ["/jug", "/mug"]],
  [{ schemaType: "Product", availability: "out-of-stock" }, ["/jug"]],
  // By the links, although the sitemap names /deeper; /orphan has no depth.
  [{ minDepth: 2 }, ["/deep", "/deeper"]],
  [{ minDepth: 3, maxDepth: 3 }, ["/deeper"]],
  [{ minWords: 100 }, ["/essay"]],
  // The PDF and the redirect have no word count.
  [{ maxWords: 0 }, []],
])("%j excludes %j, as previewed and with no crawl", async (conditions, paths) => {
  const site = await shop();
  await site.crawl();
  site.requests.length = 0;
  const rule = { pattern: "*", action: "exclude", conditions };
  const { leaves } = await previewRule(site.site(), { kind: "add", rule: checkRule(site.site(), rule) });
  await addRule(site.site(), rule, actor);
  expect([excluded(site), leaves, site.requests]).toEqual([paths, paths.length, []]);
});

test("a page comes back when it no longer meets the condition", async () => {
  const site = await shop();
  await addRule(site.site(), { pattern: "*", action: "exclude", conditions: { availability: "out-of-stock" } }, actor);
  await site.crawl();
  expect(site.page("/jug").evidence).toBe("* (out of stock)");
  site.pages["/jug"] = product("Jug", "InStock");
  await site.crawl();
  expect(excluded(site)).toEqual([]);
});

test("“don't fetch” goes by a parameter or the depth, and spares what an exception may cover", async () => {
  const site = await shop();
  for (const rule of [
    { pattern: "*", action: "skip", conditions: { parameter: "colour" } },
    { pattern: "*", action: "skip", conditions: { minDepth: 2 } },
    { pattern: "/*ug", action: "skip" },
    { pattern: "/*ug", action: "include", conditions: { availability: "in-stock" } },
  ])
    await addRule(site.site(), rule, actor);
  await site.crawl();
  expect(["/item?colour=dark+red", "/deep", "/mug"].map(site.timesAsked)).toEqual([0, 0, 1]);
  expect(excluded(site)).toEqual(["/deep", "/item?colour=dark+red", "/jug"]);
});

test.each([
  [{ conditions: { maxWords: 50 }, action: "skip" }, "action"],
  [{ conditions: { language: "French" } }, "conditions.language"],
  [{ conditions: { parameter: "a&b" } }, "conditions.parameter"],
  [{ conditions: { schemaType: "Product?" } }, "conditions.schemaType"],
  [{ conditions: { minWords: 9, maxWords: 3 } }, "conditions.maxWords"],
])("%j is refused at %s", async (rule, field) => {
  const added = addRule((await shop()).site(), { pattern: "*", action: "exclude", ...rule }, actor);
  await expect(added).rejects.toMatchObject({ problem: { kind: "bad-rule", field } });
});

test("rules that differ only in their conditions are exported and imported apart", async () => {
  const site = (await shop()).site();
  for (const conditions of [{ language: "fr" }, { maxWords: 5 }, {}])
    await addRule(site, { pattern: "/a/*", action: "exclude", conditions }, actor);
  const own = await listRules(site.id);
  const { rules } = readSetup(Buffer.from(await writeSetup(site)));
  expect(rules.map(({ conditions }) => conditions)).toEqual([{ language: "fr" }, { maxWords: 5 }, undefined]);
  expect(rulesAfter(site, own, rules, "replace")).toEqual(own);
  expect(rulesAfter(site, own.slice(1), rules, "add")).toHaveLength(3);
});
