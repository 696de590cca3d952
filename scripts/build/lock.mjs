import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "./shell.mjs";

const TOUCH_EVERY = 2000;
/** A claim this old was left by a dead process whose id is in use again. */
const ABANDONED_AFTER = 60_000;

function isLive(claim) {
  try {
    process.kill(Number(path.basename(claim)), 0);
  } catch (error) {
    if (error.code === "ESRCH") return false;
  }
  return Date.now() - (fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < ABANDONED_AFTER;
}

/**
 * Runs `work` in one process at a time, before any package is installed. Each contender leaves a claim in `folder`
 * and withdraws it on seeing a live rival's, so nobody ever has to break a lock.
 */
export async function alone(folder, work) {
  const claim = path.join(folder, String(process.pid));
  const stake = () => {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(claim, "building");
  };
  const rivals = () =>
    fs
      .readdirSync(folder)
      .map((name) => path.join(folder, name))
      .filter((other) => other !== claim);
  for (let tries = 1; ; tries++) {
    stake();
    if (!rivals().some(isLive)) break;
    fs.rmSync(claim);
    if (tries === 20) say("Waiting for another build of Mapwright to finish…");
    await sleep(50 + Math.random() * 100);
  }
  const touching = setInterval(stake, TOUCH_EVERY);
  try {
    return await work();
  } finally {
    clearInterval(touching);
    fs.rmSync(claim, { force: true });
  }
}
