import type { ReactNode } from "react";
import { reportHtml } from "@/lib/reports/html";
import type { Month } from "@/lib/reports/months";
import { clientReport } from "@/lib/reports/report";
import type { Site } from "@/lib/sites/site";
import styles from "./report.module.css";

/** The very markup that the client gets, by link or by mail. */
export function Sheet({ site, month }: { site: Site; month: Month }): ReactNode {
  const html = reportHtml(clientReport(site, month), { level: 2 });
  return <article className={styles.sheet} dangerouslySetInnerHTML={{ __html: html }} />;
}
