#!/usr/bin/env node
import { existsSync } from "node:fs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Mapwright needs Node.js 20.19 or later, and this is ${process.versions.node}. Upgrade Node.js.`);
  process.exit(1);
}

// Only a checkout has the build scripts: an installed package comes built.
const builder = new URL("../scripts/build/ensure.mjs", import.meta.url);
if (existsSync(builder)) await (await import(builder.href)).buildFor(process.argv.slice(2));
await import("../dist/cli.js");
