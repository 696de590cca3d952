import { availableParallelism } from "node:os";
import type { Browser } from "playwright-core";
import { SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { loadPackage } from "../../base/packages";
import { CHROMIUM_ARGS, findChromium } from "../../files/chromium";
import { Tab } from "./tab";

// The browser can reach nothing by itself: no name or address resolves, and every request is answered from lib/http.
const OFFLINE_ARGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];
// A headless shell has no pop-up blocker, and a window would outlast its page with all that was stored in it.
const NO_WINDOWS = "--block-new-web-contents";
const DISABLED_FEATURES = [
  // Each of these starts a process, or a frame, that is never used: for every page, or for every window's address bar.
  "SpareRendererForSitePerProcess,RenderDocument,PreloadTopChromeWebUI,InitialWebUI",
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
  // Chromium takes one such list, so this one replaces Playwright's, and repeats what bears on rendering.
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning",
  "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
];
/** Pages spend much of their time waiting, so more are open than there are cores. */
const PAGES_AT_ONCE = Math.min(3 * availableParallelism(), 8);
const IDLE_TIME = 20 * SECOND;
/** Opening a tab costs many times more than a page does. It is replaced now and then, for the memory that it gathers. */
const PAGES_PER_TAB = 200;

interface OwnedTab {
  tab: Tab;
  owner: object;
  pages: number;
}

// One browser serves every crawl of the process, and closes when it has been idle for a while.
let browser: Promise<Browser> | undefined;
let idle: NodeJS.Timeout | undefined;
let open = 0;
let spare: OwnedTab[] = [];
const waiting: (() => void)[] = [];

export function requireChromium(): string {
  const program = findChromium();
  if (program) return program;
  throw new AppError("no-chromium", {
    message: "Rendering is on, but Chromium was not found on this server.",
    remedy:
      "Install it (on Debian: apt-get install chromium-headless-shell), or name it in MAPWRIGHT_CHROMIUM, or turn rendering off.",
  });
}

function launch(): Promise<Browser> {
  const launching = loadPackage<typeof import("playwright-core")>("playwright-core").chromium.launch({
    executablePath: requireChromium(),
    args: [...CHROMIUM_ARGS, ...OFFLINE_ARGS, NO_WINDOWS, `--disable-features=${DISABLED_FEATURES.join(",")}`],
    // Pages are strangers' code. Chromium has no sandbox for root.
    chromiumSandbox: process.getuid?.() !== 0 && process.env.MAPWRIGHT_CHROMIUM_SANDBOX !== "off",
    ignoreDefaultArgs: ["--disable-popup-blocking"],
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
    const remedy =
      "See the server's log. Its sandbox needs user namespaces, which deploy/seccomp.json allows in Docker. Where the system forbids them, set MAPWRIGHT_CHROMIUM_SANDBOX=off.";
    throw new AppError("no-chromium", { message: "Chromium would not start.", remedy }, { cause });
  });
}

export async function closeBrowser(): Promise<void> {
  clearTimeout(idle);
  const closing = browser;
  browser = undefined;
  spare = [];
  await closing?.then((own) => own.close()).catch(() => {});
}

async function takeTab(owner: object, userAgent: string): Promise<OwnedTab> {
  const own = spare.find((one) => one.owner === owner);
  const taken = own ?? (open + spare.length > PAGES_AT_ONCE ? spare[0] : undefined);
  spare = spare.filter((one) => one !== taken);
  if (own) return own;
  await taken?.tab.close();
  const tab = await Tab.open(await runningBrowser(), userAgent);
  tab.lost.catch(() => {
    spare = spare.filter((one) => one.tab !== tab);
    return tab.close();
  });
  return { tab, owner, pages: 0 };
}

async function returnTab(owned: OwnedTab): Promise<void> {
  const { tab } = owned;
  const wiped = (): Promise<boolean> =>
    Promise.race([tab.reset(), tab.lost]).then(
      () => true,
      () => false,
    );
  if (++owned.pages < PAGES_PER_TAB && (await wiped())) spare.push(owned);
  else await tab.close();
}

/** Lends a tab when one is free. No page sees another's cookies or storage, and no two owners share a tab. */
export async function withTab<T>(owner: object, userAgent: string, work: (tab: Tab) => Promise<T>): Promise<T> {
  clearTimeout(idle);
  if (open >= PAGES_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
  else open++;
  let owned: OwnedTab | undefined;
  try {
    owned = await takeTab(owner, userAgent);
    const result = await Promise.race([work(owned.tab), owned.tab.lost]);
    await returnTab(owned);
    return result;
  } catch (error) {
    await owned?.tab.close();
    throw error;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else if (--open === 0) idle = setTimeout(closeBrowser, IDLE_TIME).unref();
  }
}
