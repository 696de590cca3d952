import { spawnSync } from "node:child_process";
import http from "node:http";
import { startManual } from "./manual.mjs";
import { bytesIn, generate, percentile, round, scratch } from "./measure.mjs";
import { pathOf, startSite } from "./site.mjs";

/** The limit: every page fetched at concurrency 16, and thrown away. */
async function fetchOnly(origin, paths) {
  const size = paths.length;
  const agent = new http.Agent({ keepAlive: true });
  const get = (n) =>
    new Promise((done) => http.get(origin + paths[n], { agent }, (response) => response.resume().on("end", done)));
  let next = 0;
  const started = performance.now();
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      while (next < size) await get(next++);
    }),
  );
  agent.destroy();
  return (size * 1000) / (performance.now() - started);
}

async function crawlTwice(site, paths, expected) {
  const folder = scratch();
  console.log(`Fetching alone: ${round(await fetchOnly(site.origin, paths))} pages a second`);
  console.log(`First crawl and publication: ${(await generate(site.origin, folder, expected)).text}`);
  console.log(`Re-crawl, unchanged: ${(await generate(site.origin, folder, expected)).text}`);
  site.close();
}

export async function real({ pages = 6000 }) {
  const site = await startManual(pages);
  // Nothing links to a few of its pages, and its search form is left out.
  await crawlTwice(site, site.paths, { atLeast: 0.95 * site.paths.length });
}

export async function crawl({ pages = 20_000 }) {
  const paths = Array.from({ length: pages }, (_, n) => pathOf(n));
  await crawlTwice(await startSite({ size: pages }), paths, pages);
}

export async function slow({ pages = 20_000 }) {
  const site = await startSite({ size: pages, delay: 100 });
  const { seconds, text } = await generate(site.origin, scratch(), pages);
  console.log(
    `A site that answers in 100 ms: ${text}; ${round(pages / seconds / 1.6)}% of the 160 a second that it allows`,
  );
  site.close();
}

export async function scale({ pages = 1_000_000 }) {
  for (const size of [pages / 10, pages]) {
    const [site, folder] = [await startSite({ size, paragraphs: 2 }), scratch()];
    const { text } = await generate(site.origin, folder, size);
    console.log(`${round(size)} short pages: ${text}, ${round(bytesIn(`${folder}/data`) / size)} bytes of disk a page`);
    site.close();
  }
}

export async function startUp() {
  const site = await startSite({ size: 5 });
  const [bare, whole] = [[], []];
  for (let run = 0; run < 9; run++) {
    const started = performance.now();
    spawnSync(process.execPath, ["-e", "0"]);
    bare.push(performance.now() - started);
    whole.push((await generate(site.origin, scratch(), 5)).seconds * 1000);
  }
  const [node, ours] = [bare, whole].map((times) => percentile(times, 0.5));
  console.log(
    `generate on five pages: ${round(ours)} ms, ${round(ours / node)} times the ${round(node)} ms of node -e 0`,
  );
  site.close();
}
