import { isFresh, PARTS } from "./parts.mjs";

/** Brings these parts up to date, and says whether that worked. The tools are loaded only if there is work. */
export async function ensureBuilt(names) {
  return names.every((name) => isFresh(PARTS[name])) || (await import("./build.mjs")).build(names);
}

/** Builds what one command needs: only `start` waits for Next.js. */
export async function buildFor(command) {
  const parts = command === "start" ? ["driver", "cli", "web"] : ["driver", "cli"];
  if (!(await ensureBuilt(parts))) process.exit(1);
  if (command === "dev") (await import("./build.mjs")).rebuildOnChange();
}
