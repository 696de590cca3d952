// Kills the worker or the whole app at seeded random moments, and compares the outcome with an undisturbed run's.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { ensureBuilt } from "./build/ensure.mjs";
import { ROOT } from "./build/parts.mjs";
import { importTypeScript } from "./import-typescript.mjs";
import { createKiller } from "./soak/killer.mjs";
import { playStory } from "./soak/story.mjs";

const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
    pages: { type: "string", default: "400" },
  },
});
const [kills, seed, pages] = [values.kills, values.seed, values.pages].map(Number);
if (![kills, seed, pages].every(Number.isInteger) || pages < 100) {
  console.error("Usage: npm run soak -- [--kills 100] [--seed 1] [--pages 400, and at least 100]");
  process.exit(2);
}

if (!(await ensureBuilt(["driver", "cli", "web"]))) process.exit(1);
process.env.MAPWRIGHT_ROOT = ROOT;
const story = { seed, pages, editor: await importTypeScript("scripts/soak/editor.ts") };

const killer = createKiller(seed, kills);
const disturbed = await playStory({ ...story, killer, goesOn: () => killer.made.length < kills });
const calm = await playStory({
  ...story,
  port: disturbed.port,
  killer: createKiller(seed, 0),
  goesOn: (round) => round < disturbed.rounds,
});
assert.deepEqual(disturbed.outcome, calm.outcome, "The end result differs from an undisturbed run's.");

const tally = {};
for (const kill of killer.made) tally[kill] = (tally[kill] ?? 0) + 1;
for (const kill of Object.keys(tally).sort()) console.log(`${String(tally[kill]).padStart(4)}  ${kill}`);
console.log(`Passed: ${kills} kills in ${disturbed.rounds} rounds of ${pages} pages, with seed ${seed}.`);
console.log(`A reader saw ${disturbed.readings} whole versions, and the end equals an undisturbed run's.`);
