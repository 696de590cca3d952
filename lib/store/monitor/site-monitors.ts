import type { FetchedCause } from "../../listing/incident-causes";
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
  suspects: Record<number, FetchedCause>;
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
