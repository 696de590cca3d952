import { availableParallelism } from "node:os";
import type { Browser, BrowserContext } from "playwright-core";
import { SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { loadPackage } from "../../base/packages";
import { CHROMIUM_ARGS, findChromium } from "../../files/chromium";

// The browser can reach nothing by itself: no name or address resolves, and every request is answered from lib/http.
const OFFLINE_ARGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];
/** Pages spend much of their time waiting, so more are open than there are cores. */
const PAGES_AT_ONCE = Math.min(2 * availableParallelism(), 8);
const IDLE_TIME = 20 * SECOND;

// One browser serves every crawl of the process, and closes when it has been idle for a while.
let browser: Promise<Browser> | undefined;
let idle: NodeJS.Timeout | undefined;
let open = 0;
const waiting: (() => void)[] = [];

export function requireChromium(): string {
  const program = findChromium();
  if (program) return program;
  throw new AppError("no-chromium", {
    message: "Rendering is on, but Chromium was not found on this server.",
    remedy:
      "Install it (on Debian: apt-get install chromium), or name it in MAPWRIGHT_CHROMIUM, or turn rendering off.",
  });
}

function launch(): Promise<Browser> {
  const launching = loadPackage<typeof import("playwright-core")>("playwright-core").chromium.launch({
    executablePath: requireChromium(),
    args: [...CHROMIUM_ARGS, ...OFFLINE_ARGS],
    // Pages are strangers' code. Chromium has no sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0 && process.env.MAPWRIGHT_CHROMIUM_SANDBOX !== "off",
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  const forget = (): void => {
    if (browser === launching) browser = undefined;
  };
  launching.then((own) => own.on("disconnected", forget), forget);
  return launching;
}

async function runningBrowser(): Promise<Browser> {
  browser ??= launch();
  return browser.catch((cause: unknown) => {
    const remedy = "See the server's log. Where the system forbids its sandbox, set MAPWRIGHT_CHROMIUM_SANDBOX=off.";
    throw new AppError("no-chromium", { message: "Chromium would not start.", remedy }, { cause });
  });
}

export async function closeBrowser(): Promise<void> {
  clearTimeout(idle);
  const closing = browser;
  browser = undefined;
  await closing?.then((own) => own.close()).catch(() => {});
}

/** Lends a fresh browser profile when one is free, so that no page sees another's cookies or storage. */
export async function withProfile<T>(userAgent: string, work: (profile: BrowserContext) => Promise<T>): Promise<T> {
  clearTimeout(idle);
  if (open >= PAGES_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
  else open++;
  let profile: BrowserContext | undefined;
  try {
    const options = { userAgent, serviceWorkers: "block", acceptDownloads: false, timezoneId: "UTC" } as const;
    profile = await (await runningBrowser()).newContext(options);
    return await work(profile);
  } finally {
    await profile?.close().catch(() => {});
    const next = waiting.shift();
    if (next) next();
    else if (--open === 0) idle = setTimeout(closeBrowser, IDLE_TIME).unref();
  }
}
