import { setTimeout as sleep } from "node:timers/promises";
import { startProgram } from "../e2e/support/program.mjs";
import { loadLibrary, percentile } from "./measure.mjs";

const FEWEST_REQUESTS = 80;

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Starts the app on MAPWRIGHT_DATA, to time whole screens over HTTP as an administrator. `close` prints the table. */
export async function openScreens() {
  const lib = await loadLibrary();
  const app = await startProgram(["--port", "0"]);
  const user = await lib.createAccount("administrator");
  const headers = { cookie: `${lib.cookieName(false)}=${encodeURIComponent(user.token)}` };
  const rows = {};

  async function screen(address) {
    const url = new URL(address, app.url);
    // A list that has shrunk redirects to its last page.
    const response = await fetch(url, { headers });
    if (new URL(response.url).pathname !== url.pathname) throw new Error(`${address} led to ${response.url}.`);
    const mark = address.includes("/urls") ? "Search URLs" : "</h1>";
    if (!(await response.text()).includes(mark) || !response.ok)
      throw new Error(`${address} answered ${response.status}.`);
  }

  /** Asks for the screens in turn, `pause` milliseconds apart, and goes on for as long as `goOn` says. */
  async function measure(name, addresses, goOn = () => false, pause = 0) {
    const samples = [];
    const started = performance.now();
    while ((await goOn()) || samples.length < FEWEST_REQUESTS) {
      for (const address of addresses) {
        samples.push({ address, time: await timed(() => screen(address)) });
        if (pause) await sleep(pause);
      }
    }
    const times = samples.map(({ time }) => time);
    const [p50, p95, max] = [0.5, 0.95, 1].map((share) => Math.round(percentile(times, share)));
    const slowest = samples.find(({ time }) => Math.round(time) === max).address;
    rows[name] = { p50, p95, max, "over seconds": Math.round((performance.now() - started) / 1000), slowest };
  }

  async function close() {
    await app.signalAll("SIGKILL");
    console.log("The whole screen over HTTP, in ms:");
    console.table(rows);
  }

  const pids = () => Object.fromEntries(["launcher", "worker", "dashboard"].map((name) => [name, app.pidOf(name)]));
  return { user, pids, measure, close };
}
