import { once } from "node:events";
import http from "node:http";
import { buildBookshop, makeBooks } from "../e2e/sites/bookshop-server.mjs";
import { launch, until } from "../e2e/support/program.mjs";
import { generate, round, scratch } from "./measure.mjs";
import { startSite } from "./site.mjs";

export async function render({ pages = 100 }) {
  const server = http.createServer((await buildBookshop(makeBooks(pages))).inBrowser).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { seconds } = await generate(`http://127.0.0.1:${server.address().port}`, scratch(), pages, {
    args: ["--render"],
  });
  console.log(`A React app in Chromium: ${round(pages / seconds)} pages a second`);
  server.close();
}

/** With workers doing the reading, the main process's CPU for a page sets the most that it can take. */
export async function workers({ pages = 10_000 }) {
  if (!process.env.MAPWRIGHT_BENCH_REDIS_URL)
    return console.log("Workers: skipped. Set MAPWRIGHT_BENCH_REDIS_URL to a spare Redis.");
  const env = { MAPWRIGHT_REDIS_URL: process.env.MAPWRIGHT_BENCH_REDIS_URL };
  const [site, worker] = [await startSite({ size: pages }), launch(["worker"], { env })];
  await until("the worker", () => worker.printed.stdout.includes("ready"));
  const { cpu, text } = await generate(site.origin, scratch(), pages, { env });
  console.log(
    `The main process, with a worker: ${text}; one core would be full at ${round(1000 / cpu)} pages a second`,
  );
  worker.child.kill();
  site.close();
}
