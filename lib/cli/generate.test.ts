import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright } from "@/e2e/support/program.mjs";

freshDataFolder();

test("the built command writes a site's sitemap, and its exit code tells failure from wrong usage", async () => {
  const site = await startLinkedSite(6);
  onTestFinished(site.close);
  const out = scratchFolder();
  const generate = (...flags) => mapwright(["generate", site.origin, "--out", out, ...flags]);
  const locations = (name) =>
    Array.from(fs.readFileSync(path.join(out, name), "utf8").matchAll(/<loc>(.*?)<\/loc>/g), ([, url]) => url).sort();

  expect(await generate()).toMatchObject({ code: 0 });
  expect(locations("sitemap.xml")).toEqual([`${site.origin}/sitemap-pages-1.xml`]);
  expect(locations("sitemap-pages-1.xml")).toEqual(site.urls);

  expect(await generate("--concurrency", "many")).toMatchObject({ code: 2 });
  site.gone.add(0);
  expect(await generate()).toMatchObject({ code: 1, stderr: expect.stringContaining("404") });
  expect(locations("sitemap-pages-1.xml")).toEqual(site.urls);
});
