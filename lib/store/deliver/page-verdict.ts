import type { Verdict } from "../../listing/reasons";
import { sql } from "../database/sql";

export function verdictAtPath(siteId: number, path: string): Verdict | undefined {
  return sql<Verdict>("SELECT verdict FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}
