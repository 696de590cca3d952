// Builds what is outdated: all that a package holds, or the parts named. `--clean` first drops earlier builds' chunks.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { ensureBuilt } from "./build/ensure.mjs";
import { inRoot, PARTS } from "./build/parts.mjs";

const { values, positionals } = parseArgs({ options: { clean: { type: "boolean" } }, allowPositionals: true });
if (values.clean) {
  for (const old of [PARTS.cli.stamp, "dist/chunks"]) fs.rmSync(inRoot(old), { recursive: true, force: true });
}
process.exitCode = (await ensureBuilt(positionals.length > 0 ? positionals : ["cli", "web"])) ? 0 : 1;
