import { noteListedCounts } from "../../activity/listed-history";
import { pruneActivity } from "../../activity/log";
import { HOUR, MINUTE } from "../../base/clock";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import type { Area } from "../area";

async function pruneSessions(): Promise<void> {
  await write(() => sql("DELETE FROM Session WHERE unixepoch(expiresAt) * 1000 < ?").run(Date.now()));
}

export const adminArea: Area = {
  ticks: [
    { name: "listed-counts", every: 10 * MINUTE, run: noteListedCounts },
    { name: "prune-activity", every: 6 * HOUR, run: pruneActivity },
    { name: "prune-sessions", every: 6 * HOUR, run: pruneSessions },
  ],
};
