import { HOUR, SECOND } from "../../base/clock";
import { pruneCoverage } from "../../coverage/upkeep";
import { queueDueCoverage } from "../../pipeline/coverage";
import { addSampleCoverageHistory } from "../../sample/coverage-history";
import type { Tasks } from "./tasks";

export const coverageTasks: Tasks = {
  periodic: [
    { name: "coverage", every: 10 * SECOND, run: () => addSampleCoverageHistory().then(queueDueCoverage) },
    { name: "old-coverage", every: HOUR, run: pruneCoverage },
  ],
};
