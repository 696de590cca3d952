import { expect, test } from "vitest";
import { crawledSite } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { junkShop } from "@/e2e/support/junk-shop";
import { mapwright } from "@/e2e/support/program.mjs";

freshDataFolder();

async function storedWithoutCleanup() {
  const site = await crawledSite(junkShop(), { settings: { cleanup: { enabled: false } } });
  const out = scratchFolder();
  async function generate(...flags) {
    const { code, stdout, stderr } = await mapwright(["generate", site.origin, "--out", out, "--json", ...flags]);
    return { code, stderr, ...JSON.parse(stdout) };
  }
  return { site, generate };
}

test("a site with Clean-up off is told what --cleanup would remove, which then holds for one run", async () => {
  const { site, generate } = await storedWithoutCleanup();
  expect(await generate()).toMatchObject({
    listed: 55,
    cleanupWouldRemove: 41,
    stderr: expect.stringContaining("--cleanup would exclude 41 of the 55 URLs in the sitemap"),
  });
  expect((await generate("--no-cleanup")).stderr).not.toContain("--cleanup would");
  expect(await generate("--cleanup")).toMatchObject({ code: 0, listed: 14, leftOut: { variant: 40, utility: 1 } });
  expect(site.listed()).toHaveLength(55);
});

test("with no stored version, it takes --cleanup to shrink a sitemap that far", async () => {
  const { generate } = await storedWithoutCleanup();
  await generate();
  expect(await generate("--data", scratchFolder())).toMatchObject({ code: 3 });
  expect(await generate("--data", scratchFolder(), "--cleanup")).toMatchObject({ code: 0, listed: 14 });
});
