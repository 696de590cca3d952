import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { buildCli } from "./cli.mjs";
import { ensureDriver, ensurePackages } from "./install.mjs";
import { alone } from "./lock.mjs";
import { buildNotices } from "./notices.mjs";
import { inRoot, isFresh, PARTS, signature } from "./parts.mjs";
import { BuildError, mustSucceed, runTool, say } from "./shell.mjs";
import { buildWeb } from "./web.mjs";

/** Runs `make` unless the part is fresh. A source saved meanwhile leaves the part outdated, as it should. */
async function refresh(part, make) {
  if (isFresh(part)) return;
  const builtFrom = signature(part);
  fs.rmSync(inRoot(part.stamp), { force: true });
  await make();
  fs.writeFileSync(inRoot(part.stamp), builtFrom);
}

/** Each part has its own lock, so that no other command waits for Next.js. */
const locked = (name, work) => alone(inRoot("dist/.locks", name), work);

async function prepareSources() {
  await ensurePackages();
  await refresh(PARTS.client, () => mustSucceed(runTool("prisma", "prisma", ["generate"]), "The schema has a fault."));
}

async function makeCli() {
  say("Building the command line…");
  await buildCli();
}

async function makeWeb() {
  say("Building the dashboard, which takes about a minute…");
  await buildWeb();
}

/** Like Promise.all, but it leaves no compiler running behind a failure. */
async function allOf(promises) {
  const failure = (await Promise.allSettled(promises)).find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

/** Builds the named parts where they are outdated. On a failure it prints the cause and returns false. */
export async function build(names) {
  const makers = { driver: ensureDriver, cli: makeCli, web: makeWeb, notices: buildNotices };
  try {
    await locked("sources", prepareSources);
    const wanted = Object.keys(makers).filter((name) => names.includes(name));
    await allOf(wanted.map((name) => locked(name, () => refresh(PARTS[name], makers[name]))));
    return true;
  } catch (error) {
    if (error instanceof BuildError) say(error.message);
    else if (error.syscall) say(`Mapwright could not be built in ${inRoot()}: ${error.message}`);
    else throw error;
    return false;
  }
}

/** For `npm run dev`: Next.js reloads the screens by itself, and the launcher restarts a rebuilt worker. */
export function rebuildOnChange() {
  const watch = async (tried) => {
    for (;;) {
      await sleep(500, undefined, { ref: false });
      const current = signature(PARTS.cli);
      if (current !== tried) await build(["cli"]);
      tried = current;
    }
  };
  void watch(signature(PARTS.cli));
}
