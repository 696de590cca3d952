import fs from "node:fs";
import path from "node:path";

/** Chromium without its window, tab strip and toolbar, whose upkeep takes a third of the time that a page costs. */
const HEADLESS_SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** They keep Chromium from calling anybody of its own accord. */
export const CHROMIUM_ARGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

function isProgram(file: string): boolean {
  try {
    fs.accessSync(/*turbopackIgnore: true*/ file, fs.constants.X_OK);
    return fs.statSync(/*turbopackIgnore: true*/ file).isFile();
  } catch {
    return false;
  }
}

function onPath(command: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.resolve(/*turbopackIgnore: true*/ folder, command));
}

/**
 * The browser that MAPWRIGHT_CHROMIUM names, and no other if it is set; else one on PATH or in a usual place. A headless
 * shell comes first, unless a `full` browser is wanted.
 */
export function findChromium({ full = false } = {}): string | undefined {
  const commands = full ? COMMANDS : [...HEADLESS_SHELLS, ...COMMANDS];
  const chosen = process.env.MAPWRIGHT_CHROMIUM;
  return (chosen ? [chosen, ...onPath(chosen)] : [...commands.flatMap(onPath), ...USUAL_PLACES]).find(isProgram);
}
