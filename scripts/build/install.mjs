import fs from "node:fs";
import { compilerAdvice, missingCompilerTools } from "./compiler.mjs";
import { inRoot } from "./parts.mjs";
import { BuildError, mustSucceed, run, runNpm, say } from "./shell.mjs";

/** npm's own record of what is installed, which it writes last. */
const INSTALLED = "node_modules/.package-lock.json";
const packagesIn = (lockfile) => JSON.parse(fs.readFileSync(inRoot(lockfile), "utf8")).packages;

function matchesLockfile() {
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([place, { version, optional, devOptional }]) =>
      place === "" || installed[place]?.version === version || ((optional || devOptional) && !installed[place]),
  );
}

export async function ensurePackages() {
  const hasPackages = fs.existsSync(inRoot(INSTALLED));
  if (hasPackages && matchesLockfile()) return;
  say("Installing packages…");
  // `npm ci` would throw away the compiled driver.
  const command = hasPackages ? ["install", "--no-save"] : ["ci"];
  const installing = runNpm([...command, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  await mustSucceed(
    installing,
    "The packages could not be installed. Check the network and npm's settings, then try again.",
  );
}

async function driverLoads() {
  return (await run(process.execPath, ["-e", 'new (require("better-sqlite3"))(":memory:")'])).ok;
}

/** The driver's own install script downloads a binary where there is one, and compiles it otherwise. */
export async function ensureDriver() {
  if (await driverLoads()) return;
  say("Preparing the SQLite driver. If it has to be compiled, that takes about two minutes, once…");
  const { output } = await runNpm(["rebuild", "better-sqlite3", "--ignore-scripts=false"], { env: { JOBS: "max" } });
  if (await driverLoads()) return;
  const missing = missingCompilerTools();
  if (missing.length > 0) throw new BuildError(compilerAdvice(missing));
  throw new BuildError(`${output}\n\nThe SQLite driver could not be compiled. The compiler's messages are above.`);
}
