import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const PHASES = ["fetch", "settle", "publish", "deliver"];
const PATIENCE = 300_000;

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed) {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Aims at a random point of a random phase, because by time alone nearly every kill would land in fetching. */
export function createKiller(seed, wanted) {
  const random = seededRandom(`kills ${seed}`);
  const lengths = {};
  const made = [];
  const aim = () => ({
    phase: PHASES[Math.floor(random() * PHASES.length)],
    fraction: random(),
    victim: random() < 0.5 ? "worker" : "app",
  });

  /** Watches the worker until the moment comes (true), or it has nothing left to do (false). */
  async function reaches(site, target) {
    let [current, since] = [undefined, performance.now()];
    for (; performance.now() - since < PATIENCE; await sleep(1)) {
      const phase = site.phase();
      if (phase !== current) {
        lengths[current] = performance.now() - since;
        [current, since] = [phase, performance.now()];
      }
      if (phase === undefined) return false;
      if (phase === target?.phase && performance.now() - since >= target.fraction * (lengths[phase] ?? 0)) return true;
    }
    throw new Error(`The worker is stuck in "${current}".`);
  }

  return {
    made,
    /** Returns when the worker is idle, having called `kill` any number of times. */
    async untilIdle(site, kill) {
      for (;;) {
        const target = made.length < wanted ? aim() : undefined;
        if (!(await reaches(site, target))) return;
        made.push(`${target.victim} during ${target.phase}`);
        console.error(`Kill ${made.length} of ${wanted}: the ${made.at(-1)}`);
        await kill(target.victim);
      }
    },
  };
}
