import { existsSync } from "node:fs";
import { join } from "node:path";

const [command, ...options] = process.argv.slice(2);
const wantsHelp = options.includes("--help") || options.includes("-h");
const root = join(import.meta.dirname, "..");

// Only a checkout has the build scripts. An installed package comes built, and is never written to.
const isCheckout = existsSync(join(root, "scripts/build"));
if (isCheckout) await (await import("../scripts/build/ensure.mjs")).buildFor(wantsHelp ? "help" : command);

await import("../dist/cli.js");
