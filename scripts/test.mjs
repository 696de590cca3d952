// Runs every check, or those named, against the production build. From a fresh clone it installs and builds first.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { ensureChromium, findChromium } from "./browser.mjs";
import { ensureBuilt } from "./build/ensure.mjs";
import { inRoot } from "./build/parts.mjs";
import { run, runTool, say } from "./build/shell.mjs";

const tool = async (name, command, args, env) => (await runTool(name, command, args, { show: true, env })).ok;
const script = async (...args) => (await run(process.execPath, args, { show: true })).ok;

/** Runs a suite that writes a JSON report. Skipped tests are named, and in CI they are a failure. */
async function suite(name, runSuite, skippedIn) {
  const report = inRoot("node_modules/.cache", `${name}-report.json`);
  fs.mkdirSync(inRoot("node_modules/.cache"), { recursive: true });
  fs.rmSync(report, { force: true });
  if (!(await runSuite(report))) return false;
  const skipped = skippedIn(JSON.parse(fs.readFileSync(report, "utf8")));
  if (skipped.length === 0) return true;
  say(`Skipped:\n${skipped.map((title) => `  ${title}`).join("\n")}`);
  say("docs/contributing.md lists the programs that these need.");
  return !process.env.CI;
}

const skippedInVitest = ({ testResults }) =>
  testResults.flatMap((file) =>
    file.assertionResults.filter(({ status }) => status !== "passed").map((test) => test.fullName),
  );

const skippedInPlaywright = ({ suites = [], specs = [] }) => [
  ...specs.filter(({ tests }) => tests.some(({ status }) => status === "skipped")).map(({ title }) => title),
  ...suites.flatMap(skippedInPlaywright),
];

const vitest = (report) =>
  tool("vitest", "vitest", ["run", "--reporter=default", "--reporter=json", `--outputFile=${report}`]);

const playwright = (report) =>
  tool("@playwright/test", "playwright", ["test", "--reporter=list,json"], { PLAYWRIGHT_JSON_OUTPUT_FILE: report });

/** Lints the WordPress plugin, and has its oldest PHP parse it where MAPWRIGHT_TEST_OLD_PHP names one. */
async function lintPhp() {
  const { status, error } = spawnSync("phpcs", [], { cwd: inRoot("integrations/wordpress"), stdio: "inherit" });
  if (error) {
    say("Skipped: phpcs is not installed. Get it with: apt-get install php-codesniffer");
    return !process.env.CI;
  }
  const oldPhp = process.env.MAPWRIGHT_TEST_OLD_PHP;
  const plugin = inRoot("integrations/wordpress/mapwright");
  const files = fs.readdirSync(plugin, { recursive: true }).filter((file) => file.endsWith(".php"));
  const parses = (file) => spawnSync(oldPhp, ["-l", file], { cwd: plugin, stdio: "inherit" }).status === 0;
  return status === 0 && (!oldPhp || files.every(parses));
}

const CHECKS = {
  lint: () => tool("@biomejs/biome", "biome", ["check", "--error-on-warnings", "."]),
  php: lintPhp,
  types: async () =>
    (await tool("next", "next", ["typegen"])) && tool("typescript", "tsc", ["-p", "tsconfig.next.json"]),
  layers: () => script("scripts/check-layers.mjs"),
  drift: () => script("scripts/db.mjs", "check"),
  unused: () => tool("knip", "knip", []),
  unit: () => suite("vitest", vitest, skippedInVitest),
  browser: async () => Boolean(chromium) && suite("playwright", playwright, skippedInPlaywright),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
if (!names.every((name) => Object.hasOwn(CHECKS, name))) {
  say(`Usage: npm test [-- ${Object.keys(CHECKS).join(" | ")}]...`);
  process.exit(2);
}
const runsTheApp = names.includes("unit") || names.includes("browser");
if (!(await ensureBuilt(runsTheApp ? ["driver", "cli", "web"] : ["driver", "cli"]))) process.exit(1);
const chromium = runsTheApp && (await ensureChromium());
if (!chromium) delete process.env.MAPWRIGHT_CHROMIUM;
// Named only if the tests would not find it, since that hides a headless shell from them.
else if (!(await findChromium())) process.env.MAPWRIGHT_CHROMIUM = chromium;

const failed = [];
for (const name of names) {
  say(`\n── ${name} ──`);
  if (!(await CHECKS[name]())) failed.push(name);
}
if (failed.includes("browser") && !chromium) say("\nThe browser tests did not run: see the lines on Chromium above.");
say(failed.length > 0 ? `\nFailed: ${failed.join(", ")}` : `\nPassed: ${names.join(", ")}`);
process.exitCode = failed.length > 0 ? 1 : 0;
