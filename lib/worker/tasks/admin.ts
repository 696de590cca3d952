import { noteListedCounts } from "../../activity/listed-history";
import { pruneActivity } from "../../activity/record";
import { HOUR, MINUTE } from "../../base/clock";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import type { Tasks } from "./tasks";

async function pruneSessions(): Promise<void> {
  await write(() => sql("DELETE FROM Session WHERE unixepoch(expiresAt) * 1000 < ?").run(Date.now()));
}

export const adminTasks: Tasks = {
  periodic: [
    { name: "listed-counts", every: 10 * MINUTE, run: noteListedCounts },
    { name: "prune-activity", every: 6 * HOUR, run: pruneActivity },
    { name: "prune-sessions", every: 6 * HOUR, run: pruneSessions },
  ],
};
