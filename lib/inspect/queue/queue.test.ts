import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import tls from "node:tls";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { crawledSite, html, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { launch, until } from "@/e2e/support/program.mjs";
import { selfSigned } from "@/e2e/support/reverse-proxy";
import {
  describeWith,
  findProgram,
  freePort,
  ownedFolder,
  startServer,
  writeOwned,
} from "@/e2e/support/servers/program";
import { MINUTE } from "../../base/clock";
import { seal } from "../../settings/secrets";
import { ensureSite, updateSettings } from "../../sites/site";
import { closeDatabase } from "../../store/database/connection";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { parseSiteAddress } from "../../urls/address";
import { readQueueStatus } from "./status";

const REDIS = findProgram("redis-server") ?? findProgram("valkey-server");
const CONCURRENCY = 4;
/** The user that the manual gives. */
const RESTRICTED =
  "--user default off --user mapwright on >right ~bull:mapwright-inspect:* +@all -@admin -@dangerous".split(" ");
const settings = { speed: { concurrency: CONCURRENCY } };

freshDataFolder();
afterEach(() => void vi.unstubAllEnvs());

/** A Redis that keeps nothing on disk, so a restart loses every job. */
async function startRedis(more = []) {
  const port = await freePort();
  const args = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", ...more];
  const start = () => startServer(REDIS, args, { folder: ownedFolder(), port });
  let stop = await start();
  onTestFinished(() => stop());
  vi.stubEnv("MAPWRIGHT_REDIS_URL", `redis://127.0.0.1:${port}`);
  const restart = async () => {
    await stop();
    stop = await start();
  };
  return { port, restart };
}

async function startWorker(env = {}) {
  const data = `${scratchFolder()}/never-made`;
  const worker = launch(["worker"], { env: { MAPWRIGHT_DATA: data, ...env } });
  onTestFinished(() => void worker.child.kill("SIGKILL"));
  await until("the worker", () => worker.printed.stdout.includes("ready"));
  return { ...worker, data };
}

/** A hundred dated pages, found in another order each time, which do `meddle` at the fortieth request and note the most asked for at once. */
async function busySite() {
  const state = { asked: 0, now: 0, most: 0, meddle: undefined };
  const page = (n) => async (_request, response) => {
    state.most = Math.max(state.most, ++state.now);
    response.once("close", () => state.now--);
    if (++state.asked === 40) state.meddling = state.meddle?.();
    await sleep(5 + Math.random() * 10);
    const head = `<meta property="article:modified_time" content="${new Date(Date.UTC(2024, 0, n)).toISOString()}">`;
    return html(`Page ${n}`, {
      head,
      main: `<img src="/${n}.jpg">`,
      links: n <= 10 ? numbered(9, (k) => `/p${n * 9 + k + 1}`) : [],
    });
  };
  const home = html("Home", { links: numbered(10, (n) => `/p${n}`) });
  return {
    state,
    site: await crawledSite(
      { ...Object.fromEntries(numbered(100, (n) => [`/p${n}`, page(n)])), "/": home },
      { settings },
    ),
  };
}

/** At one moment, because the index holds the time of publication. */
async function publishedHashes(site) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2100, 0, 1) });
  const { files } = await site.publish().finally(() => vi.useRealTimers());
  return Object.fromEntries(files.map(({ name, hash }) => [name, hash]));
}

describeWith("workers on Redis", { found: REDIS, install: "apt-get install redis-server" }, () => {
  test.each([
    ["undisturbed", () => {}],
    ["when one is killed", ({ workers }) => workers[0].child.kill("SIGKILL")],
    ["when Redis restarts", ({ redis }) => redis.restart()],
  ])("two workers give the embedded run's files, byte for byte, %s", async (_name, meddle) => {
    const { site, state } = await busySite();
    await site.crawl();
    const embedded = await publishedHashes(site);

    closeDatabase();
    process.env.MAPWRIGHT_DATA = scratchFolder();
    await ensureSite(parseSiteAddress(site.origin), { allowPrivate: true });
    await updateSettings(site.id, settings);
    const redis = await startRedis();
    const workers = [await startWorker(), await startWorker()];
    expect((await readQueueStatus()).workers).toHaveLength(2);
    Object.assign(state, { asked: 0, most: 0, meddle: () => meddle({ redis, workers }) });
    expect(await site.crawl()).toMatchObject({ complete: true, listed: 101 });
    await state.meddling;
    expect(await publishedHashes(site)).toEqual(embedded);
    expect(state.most).toBeLessThanOrEqual(CONCURRENCY);
    expect(workers.filter(({ data }) => fs.existsSync(data))).toEqual([]);
  });

  test("a worker and the server need no admin command, and a worker that stops is gone at once", async () => {
    const { port } = await startRedis(RESTRICTED);
    vi.stubEnv("MAPWRIGHT_REDIS_URL", `redis://mapwright:right@127.0.0.1:${port}`);
    const worker = await startWorker();
    expect((await readQueueStatus()).workers).toMatchObject([
      { name: expect.stringContaining(`/${worker.child.pid}`) },
    ]);
    expect((await (await crawledSite({ "/": html("Home") })).crawl()).listed).toBe(1);
    worker.child.kill();
    expect(await worker.ended).toMatchObject({ code: 0, stderr: "" });
    expect((await readQueueStatus()).workers).toEqual([]);
  });

  test("a wrong password ends a crawl and a worker at once, in Redis's words", async () => {
    const { port } = await startRedis(RESTRICTED);
    vi.stubEnv("MAPWRIGHT_REDIS_URL", `redis://mapwright:hunter2@127.0.0.1:${port}`);
    const words = expect.stringMatching(/^(?!.*hunter2).*Redis refused Mapwright: “WRONGPASS/s);
    expect(await readQueueStatus()).toEqual({ refusal: words });
    const { problem } = await (await crawledSite({ "/": html("Home") })).crawl();
    expect([problem.kind, problem.message, problem.retry]).toEqual(["redis-refused", words, undefined]);
    const worker = launch(["worker"], {});
    onTestFinished(() => void worker.child.kill("SIGKILL"));
    expect(await worker.ended).toMatchObject({ code: 1, stderr: words });
  });

  test.each([
    ["CLIENT is disabled", ["--rename-command", "CLIENT", ""], () => {}],
    ["another database has one", [], (port) => startWorker({ MAPWRIGHT_REDIS_URL: `redis://127.0.0.1:${port}/1` })],
  ])("with no worker none is shown, and a crawl stops, where %s", async (_name, args, prepare) => {
    await prepare((await startRedis(args)).port);
    expect((await readQueueStatus()).workers).toEqual([]);
    // Fifteen times as fast, so that several looks for a worker fall within the minute.
    const [now, start] = [performance.now.bind(performance), performance.now()];
    const site = await crawledSite({ "/": html("Home") });
    const clock = vi.spyOn(performance, "now").mockImplementation(() => start + (now() - start) * (MINUTE / 4000));
    onTestFinished(() => clock.mockRestore());
    expect((await site.crawl()).problem.kind).toBe("no-workers");
  });

  test("over TLS, the host is named in the greeting and its certificate is checked", async () => {
    const { cert } = selfSigned(["localhost"]);
    const folder = ownedFolder();
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const pem = writeOwned(`${folder}/pem`, cert);
    const port = await freePort();
    await startRedis([
      "--tls-port",
      String(port),
      "--tls-cert-file",
      pem,
      "--tls-key-file",
      pem,
      "--tls-auth-clients",
      "no",
    ]);
    // As a hosted service does, this front has a certificate only for those who ask for its name.
    const SNICallback = (_name, done) => done(null, tls.createSecureContext({ key: cert, cert }));
    const front = tls.createServer({ SNICallback }, (socket) => {
      const back = tls.connect({ host: "127.0.0.1", port, ca: cert, servername: "localhost" }).on("error", () => {});
      socket
        .on("error", () => {})
        .pipe(back)
        .pipe(socket);
    });
    await once(front.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void front.close());
    vi.stubEnv("MAPWRIGHT_REDIS_URL", `rediss://localhost:${front.address().port}`);
    expect((await readQueueStatus()).refusal).toMatch(/certificate cannot be trusted: “self-signed/);
    await startWorker({ NODE_EXTRA_CA_CERTS: pem });
  });

  test("a site's credentials need the queue key, and reach the site without lying readable in Redis", async () => {
    const { port } = await startRedis();
    const site = await crawledSite({
      "/": ({ headers }) => (headers["x-pass"] === "open-sesame" ? html("Home") : { status: 401 }),
    });
    await write(() =>
      sql("UPDATE Site SET access = ?").run(seal({ headers: [{ name: "X-Pass", value: "open-sesame" }] })),
    );
    // The home page is first tried without credentials, which needs a worker but no key.
    const withoutKey = await startWorker();
    expect((await site.crawl()).problem.remedy).toContain("MAPWRIGHT_QUEUE_KEY");
    withoutKey.child.kill("SIGKILL");
    await withoutKey.ended;

    vi.stubEnv("MAPWRIGHT_QUEUE_KEY", "a key that both ends have");
    await startWorker();
    expect((await site.crawl()).listed).toBe(1);
    const cli = (...args) =>
      execFileSync(REDIS.replace(/server$/, "cli"), ["-p", String(port), ...args], { encoding: "utf8" }).trim();
    const jobs = cli("zrange", "bull:mapwright-inspect:completed", "0", "-1").split("\n");
    const contexts = jobs.map((id) => JSON.parse(cli("hget", `bull:mapwright-inspect:${id}`, "data")).context);
    expect(contexts.length).toBeGreaterThan(0);
    for (const context of contexts) expect(context + Buffer.from(context, "base64")).not.toContain("open-sesame");
  });
});
