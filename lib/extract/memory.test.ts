import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { spawnSource } from "@/e2e/support/source-process";

test.each([
  { shape: "stray brackets", before: "<p>", repeated: "<", after: " </p>" },
  { shape: "spaces in a link", before: '<a href="/x', repeated: " ", after: 'y">x</a>' },
  { shape: "JSON-LD", before: '<script type="application/ld+json">[', repeated: "{},", after: "{}]</script>" },
])("a page of the largest size, all $shape, is read to its end in a heap of 150 MB", async (page) => {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=150");
  onTestFinished(vi.unstubAllEnvs);
  const { stdout } = spawnSource(`
    import { readPage } from "./e2e/support/reading";
    import { LIMITS } from "./lib/base/limits";
    const { before, repeated, after } = ${JSON.stringify(page)};
    const html = before + repeated.repeat(LIMITS.pageBytes / repeated.length) + after + '<a href="/last">Last</a>';
    console.log(readPage(html).links.join());`);
  expect(await text(stdout)).toBe("https://site.test/last\n");
});
