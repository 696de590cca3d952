import { sql } from "../database/sql";
import { endProblem, forgetStatus, recordProblem } from "../statuses";
import type { Difference } from "./difference";

/** One reason for which the guard stops a publication. */
export interface Hold {
  code:
    | "empty"
    | "loss"
    | "folder-loss"
    | "language-loss"
    | "one-page-loss"
    | "gradual-loss"
    | "cut-short"
    | "unreachable"
    | "robots-refused"
    | "redated"
    | "growth"
    | "origin";
  message: string;
}

interface HeldPublication {
  since: number;
  holds: Hold[];
  difference: Difference;
}

export function heldPublication(siteId: number): HeldPublication | undefined {
  const row = sql<{ since: number; holds: string; difference: string }>("SELECT * FROM Hold WHERE siteId = ?").get(
    siteId,
  );
  return row && { since: row.since, holds: JSON.parse(row.holds), difference: JSON.parse(row.difference) };
}

/** With no holds, it lifts the hold. Call it inside `write`. */
export function setHold(siteId: number, holds: Hold[], difference: Difference): void {
  if (holds.length === 0) {
    sql("DELETE FROM Hold WHERE siteId = ?").run(siteId);
    endProblem({ siteId, subject: "held" });
    return;
  }
  const message = `A publication is held. ${holds.map((hold) => hold.message).join(" ")}`;
  const remedy = holds.some(({ code }) => code === "empty")
    ? "Fix the cause on the site or in the rules, then crawl again."
    : "Look at what would change, then publish anyway or crawl again.";
  recordProblem({ siteId, subject: "held" }, { cause: "held", level: "error", message, remedy });
  sql(
    `INSERT INTO Hold (siteId, since, holds, difference) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET holds = excluded.holds, difference = excluded.difference`,
  ).run(siteId, Date.now(), JSON.stringify(holds), JSON.stringify(difference));
}

/** For when the held publication is given up, which shows nothing of what held it. Call it inside `write`. */
export function discardHold(siteId: number): void {
  sql("DELETE FROM Hold WHERE siteId = ?").run(siteId);
  forgetStatus({ siteId, subject: "held" });
}
