import fs from "node:fs";
import { inRoot } from "./build/parts.mjs";
import { run, runTool, say } from "./build/shell.mjs";

/** The product's own search, compiled on the spot because Node 20 reads no TypeScript. */
export async function findChromium() {
  const { transform } = await import("esbuild");
  const { code } = await transform(fs.readFileSync(inRoot("lib/files/chromium.ts"), "utf8"), { loader: "ts" });
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).findChromium({ full: true });
}

async function playwrightsChromium() {
  const file = (await import("playwright-core")).chromium.executablePath();
  return fs.existsSync(file) ? file : undefined;
}

async function installChromium() {
  say("Chromium was not found, so it is being installed…");
  if (process.getuid?.() === 0 && (await run("apt-get", ["update"])).ok) {
    await run("apt-get", ["install", "-y", "chromium"], { env: { DEBIAN_FRONTEND: "noninteractive" } });
    const installed = await findChromium();
    if (installed) return installed;
  }
  await runTool("playwright-core", "playwright-core", ["install", "--no-shell", "chromium"], { show: true });
  return playwrightsChromium();
}

/** Chromium's path, after installing it if need be. Without one, it says what to do. */
export async function ensureChromium() {
  const chosen = process.env.MAPWRIGHT_CHROMIUM;
  const found = await findChromium();
  if (chosen && !found) return void say(`MAPWRIGHT_CHROMIUM names ${chosen}, which is not a program.`);
  const chromium = found ?? (await playwrightsChromium()) ?? (await installChromium());
  if (!chromium) {
    say("The browser tests need Chromium or Chrome, and it could not be installed from here.");
    say("Install it (on Debian: sudo apt-get install chromium), or set MAPWRIGHT_CHROMIUM to its path.");
  }
  return chromium;
}
