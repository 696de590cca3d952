// Measures false changes and missed edits on sites that we did not write. docs/accuracy.md has the method.
import { measureSphinx } from "./dates/sphinx.mjs";
import { Trial } from "./dates/trial.mjs";
import { measureWordpress } from "./dates/wordpress.mjs";

const USAGE = `Usage:
  node bench/dates.mjs wordpress FOLDER   a running, disposable WordPress with 60 or more posts, which this edits
  node bench/dates.mjs sphinx FOLDER      Python's built documentation, which this serves and leaves as it is`;

const [kind, folder] = process.argv.slice(2);
const measure = new Map([
  ["wordpress", measureWordpress],
  ["sphinx", measureSphinx],
]).get(kind);
if (!measure || !folder) {
  console.error(USAGE);
  process.exit(2);
}

const trial = new Trial();
try {
  await measure(trial, folder);
} finally {
  trial.close();
}
console.log(`\n${trial.falseChanges} false changes, ${trial.missedEdits} missed edits, ${trial.faults} other faults.`);
process.exitCode = trial.falseChanges + trial.missedEdits + trial.faults > 0 ? 1 : 0;
