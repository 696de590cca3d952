#!/usr/bin/env node
import { existsSync } from "node:fs";
import { join } from "node:path";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Mapwright needs Node.js 20.19 or later, and this is ${process.versions.node}. Upgrade Node.js.`);
  process.exit(1);
}

const [command, ...options] = process.argv.slice(2);
const wantsHelp = options.includes("--help") || options.includes("-h");
const root = join(import.meta.dirname, "..");

// Only a checkout has the build scripts. An installed package comes built, and is never written to.
const isCheckout = existsSync(join(root, "scripts/build"));
if (isCheckout) await (await import("../scripts/build/ensure.mjs")).buildFor(wantsHelp ? "help" : command);

await import("../dist/cli.js");
