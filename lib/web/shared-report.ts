import { htmlDocument, monthLinks, reportHtml } from "../reports/html";
import { siteOfReportLink } from "../reports/links";
import { reportMonths } from "../reports/months";
import { clientReport } from "../reports/report";

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy":
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cache-control": "private, no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex, nofollow, noarchive",
};

const NOT_FOUND = htmlDocument(
  "No report here",
  "<h1>No report here</h1><p>This link does not open a report. Ask whoever sent it for a new one.</p>",
);

/** What a read-only link shows: the month asked for, or else the last whole one. */
export function sharedReportResponse(token: string, wanted: string | undefined): Response {
  const site = siteOfReportLink(token);
  if (!site) return new Response(NOT_FOUND, { status: 404, headers: HEADERS });
  const months = reportMonths(site);
  const month = months.find(({ key }) => key === wanted) ?? months[1] ?? months[0];
  const report = clientReport(site, month);
  const page = htmlDocument(`${report.siteName}: ${report.title}`, monthLinks(months, month) + reportHtml(report));
  return new Response(page, { headers: HEADERS });
}
