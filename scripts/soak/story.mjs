import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { FIRST_DATE, startLinkedSite } from "../../e2e/support/linked-site.mjs";
import { startProgram, until } from "../../e2e/support/program.mjs";
import { seededRandom } from "./killer.mjs";
import { readServed } from "./reader.mjs";

/** The real app on a new data folder, which can be killed and comes back on the same port. */
async function mortalApp() {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-soak-"));
  let app = await startProgram(["--port", "0", "--data", data]);
  process.env.MAPWRIGHT_DATA = data;
  return {
    data,
    stop: () => app.signalAll("SIGKILL"),
    async kill(victim) {
      if (victim === "app") {
        await app.signalAll("SIGKILL");
        app = await startProgram(["--port", new URL(app.url).port, "--data", data]);
        return;
      }
      const dead = app.pidOf("worker");
      process.kill(dead, "SIGKILL");
      await until("a new worker", async () => app.pidOf("worker") !== dead && (await fetch(`${app.url}/healthz`)).ok);
    },
  };
}

/** The site's life: each round edits five pages, takes one away, and brings back the one taken before. */
function createWorld(web, seed) {
  const random = seededRandom(`story ${seed}`);
  const pick = () => 1 + Math.floor(random() * (web.urls.length - 1));
  const excluded = new Set();
  let edits = 0;
  return {
    excluded,
    change() {
      for (let i = 0; i < 5; i++)
        web.edits.set(pick(), { text: `Edit ${++edits}.`, date: FIRST_DATE + edits * 60_000 });
      web.gone.clear();
      web.gone.add(pick());
    },
    /** A page that is listed before and after this round's change. */
    toExclude(before) {
      for (;;) {
        const n = pick();
        if (web.urls[n] in before && !web.gone.has(n)) return web.urls[n];
      }
    },
    rightListing() {
      const listed = web.urls.flatMap((url, n) =>
        web.gone.has(n) || excluded.has(url) ? [] : [[url, web.edits.get(n)?.date ?? FIRST_DATE]],
      );
      return Object.fromEntries(listed);
    },
  };
}

/** Without Mapwright's address, and the index's times, which are the only things that two runs may differ in. */
function comparable({ files, root }) {
  const neutral = (name, text) =>
    (name === "sitemap.xml" ? text.replace(/<lastmod>.*?<\/lastmod>/g, "") : text).replaceAll(root, "ROOT/");
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, neutral(name, text)]));
}

/** Plays rounds of change, crawl, exclusion and publication while `goesOn`, checking all that is served meanwhile. */
export async function playStory({ seed, pages, editor, killer, goesOn, port }) {
  const web = await startLinkedSite(pages, { delay: 2, port });
  const app = await mortalApp();
  const world = createWorld(web, seed);
  let [rounds, readings, allowed] = [0, 0, [world.rightListing()]];

  async function read(site) {
    const served = await readServed(site);
    if (!served) return undefined;
    readings++;
    if (!allowed.some((listing) => isDeepStrictEqual(listing, served.listed))) {
      assert.deepEqual(served.listed, allowed.at(-1), `Round ${rounds} served a mixture.`);
    }
    return served;
  }

  async function finishWork(site) {
    let working = true;
    const reading = async () => {
      for (; working; await sleep(25)) await read(site);
    };
    const kill = async (victim) => {
      await app.kill(victim);
      await read(site);
    };
    await Promise.all([killer.untilIdle(site, kill).finally(() => (working = false)), reading()]);
  }

  try {
    const site = await editor.register(web.origin);
    await finishWork(site);
    await site.publish();
    await finishWork(site);
    for (; goesOn(rounds); rounds++) {
      const [before] = allowed;
      world.change();
      const url = world.toExclude(before);
      const { [url]: _, ...beforeWithout } = before;
      world.excluded.add(url);
      allowed = [before, beforeWithout, world.rightListing()];
      await site.crawl();
      await site.exclude(new URL(url).pathname);
      await finishWork(site);
      allowed = [world.rightListing()];
      await until("the round's files", () => read(site));
    }
    const stored = site.stored();
    const chosen = [...world.excluded].map((url) => new URL(url).pathname).sort();
    assert.deepEqual([stored.integrity, stored.failedJobs, stored.excluded], ["ok", [], chosen]);
    const files = comparable(await until("the last files", () => read(site)));
    site.close();
    await app.stop();
    fs.rmSync(app.data, { recursive: true });
    return { rounds, readings, port: new URL(web.origin).port, outcome: { files, pages: stored.pages } };
  } catch (error) {
    console.error(`The data folder is kept in ${app.data}.`);
    await app.stop();
    throw error;
  } finally {
    web.close();
  }
}
