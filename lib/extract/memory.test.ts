import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { spawnSource } from "@/e2e/support/source-process";

// One shape for each limit. `npm run bench -- large-pages` takes them all through a whole crawl.
const SHAPES = ["stray brackets", "spaces in a link", "JSON-LD scripts", "an untidy heading", "images"];

test("pages of the largest size are read to their ends in a heap of 100 MB", async () => {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=100");
  onTestFinished(vi.unstubAllEnvs);
  const { stdout } = spawnSource(`
    import { largePage } from "./e2e/support/large-pages.mjs";
    import { readPage } from "./e2e/support/reading";
    for (const shape of ${JSON.stringify(SHAPES)}) console.log(shape, readPage(largePage(shape)).links.join());`);
  expect(await text(stdout)).toBe(SHAPES.map((shape) => `${shape} https://site.test/last\n`).join(""));
}, 120_000);
