import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";

function runAs(version, script = "bin/mapwright.js") {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  return spawnSync(process.execPath, ["--import", pretend, script, "--version"], { encoding: "utf8" });
}

test.each([
  ["18.20.8", "bin/mapwright.js"],
  ["20.18.3", "bin/mapwright.js"],
  ["21.7.3", "bin/mapwright.js"],
  ["22.11.0", "bin/mapwright.js"],
  ["18.20.8", "scripts/build.mjs"],
])("Node %s gets one sentence from %s", (version, script) => {
  const stderr = `Mapwright needs Node.js 24, 22 from 22.12 on, or 20 from 20.19 on, and this is ${version}.\n`;
  expect(runAs(version, script)).toMatchObject({ status: 1, stdout: "", stderr });
});

test.each(["20.19.0", "22.12.0"])("Node %s is let in", (version) => {
  expect(runAs(version)).toMatchObject({ status: 0 });
});

test.each(["bin/mapwright.js", "bin/node-version.cjs"])("Node 12 can parse %s", (file) => {
  const compiledFor = (target) => transformSync(fs.readFileSync(file, "utf8"), { target }).code;
  expect(compiledFor("node12.22")).toBe(compiledFor("esnext"));
});
