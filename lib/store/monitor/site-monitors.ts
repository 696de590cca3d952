import type { FetchedCause } from "../../listing/incident-causes";
import { toColumn } from "../database/columns";
import { sql } from "../database/sql";

export interface SeenCertificate {
  validFrom: number;
  validTo: number;
  /** It replaced one that Mapwright had seen. */
  isRenewal: boolean;
}

export interface SiteMonitor {
  checkedAt: number | null;
  suspectAt: number | null;
  suspects: Record<number, FetchedCause | "well">;
  mostLinked: number[] | null;
  certificate: SeenCertificate | null;
}

type Row = Pick<SiteMonitor, "checkedAt" | "suspectAt"> &
  Record<"suspects" | "mostLinked" | "certificate", string | null>;

export function siteMonitor(siteId: number): SiteMonitor {
  const row = sql<Row>("SELECT * FROM SiteMonitor WHERE siteId = ?").get(siteId);
  return {
    checkedAt: row?.checkedAt ?? null,
    suspectAt: row?.suspectAt ?? null,
    suspects: JSON.parse(row?.suspects ?? "{}"),
    mostLinked: JSON.parse(row?.mostLinked ?? "null"),
    certificate: JSON.parse(row?.certificate ?? "null"),
  };
}

/** Call inside `write`. */
export function saveSiteMonitor(siteId: number, changes: Partial<SiteMonitor>): void {
  const values = Object.entries({ ...siteMonitor(siteId), ...changes }).map(([name, value]) => [name, toColumn(value)]);
  sql(
    `INSERT OR REPLACE INTO SiteMonitor (siteId, checkedAt, suspectAt, suspects, mostLinked, certificate)
     VALUES (@siteId, @checkedAt, @suspectAt, @suspects, @mostLinked, @certificate)`,
  ).run({ ...Object.fromEntries(values), siteId });
}
