// Styles are inline and layouts simple, because many mail programs drop style sheets, flex and grid.
import { escapeMarkup } from "../xml/write";
import { type Logo, logoDataUrl } from "./agency";
import type { Month } from "./months";
import type { Report } from "./report";
import type { Block } from "./sections";

const LOGO_BOX = { width: 220, height: 56 };
const [INK, MUTED, LINE, WASH, ACCENT, ALERT] = ["#1e1e1e", "#50575e", "#dcdcde", "#f6f7f7", "#3858e9", "#b32d2e"];
const FONT = "font-family:system-ui,-apple-system,'Segoe UI',Roboto,Arial,sans-serif";
const CELL = `padding:5px 12px 5px 0;border-bottom:1px solid ${LINE};text-align:left;vertical-align:top`;

const STYLES = {
  sheet: `${FONT};font-size:14px;line-height:1.45;color:${INK};overflow-wrap:anywhere;print-color-adjust:exact`,
  agency: "margin:0 0 14px;font-size:16px;font-weight:600",
  logo: "margin-right:12px;vertical-align:middle;object-fit:contain",
  title: `margin:0;font-size:24px;font-weight:600;line-height:1.25;color:${INK}`,
  site: `margin:4px 0 14px;padding-bottom:12px;border-bottom:2px solid ${INK}`,
  muted: `color:${MUTED}`,
  figure: `display:inline-block;box-sizing:border-box;min-width:122px;margin:0 6px 6px 0;padding:8px 10px;background:${WASH};font-size:12px;vertical-align:top`,
  value: "font-size:22px;font-weight:600;line-height:30px",
  unknown: `font-size:14px;line-height:30px;color:${MUTED}`,
  heading: `margin:18px 0 4px;font-size:17px;font-weight:600;color:${INK};break-after:avoid`,
  text: "margin:4px 0",
  note: `margin:6px 0 0;font-size:12px;color:${MUTED};break-before:avoid`,
  label: "margin:8px 0 0;font-weight:600;break-after:avoid",
  list: "margin:2px 0 0;padding-left:20px;break-inside:avoid",
  table: "width:100%;margin:4px 0;border-collapse:collapse;font-size:13px;overflow-wrap:break-word",
  row: "break-inside:avoid",
  cell: CELL,
  stressed: `${CELL};font-weight:600;color:${ALERT}`,
  footer: `margin:18px 0 0;padding-top:8px;border-top:1px solid ${LINE};font-size:12px;color:${MUTED};break-before:avoid`,
};

// Margin boxes take the place of the browser's own header and footer, which would print the link's secret address.
const PAGE_STYLE = `@page{margin:15mm;@top-left{content:""}@bottom-right{content:counter(page) " of " counter(pages);font:11px sans-serif}}
nav a{display:inline-block;padding:4px 12px 4px 0;color:${ACCENT}}
nav a[aria-current]{color:inherit;font-weight:600;text-decoration:none}
@media print{nav{display:none}.page{max-width:none!important;padding:0!important}}`;

function element(name: string, style: keyof typeof STYLES, ...html: string[]): string {
  return `<${name} style="${STYLES[style]}">${html.join("")}</${name}>\n`;
}

function textElement(name: string, style: keyof typeof STYLES, text: string): string {
  return element(name, style, escapeMarkup(text));
}

function blockHtml(block: Block): string {
  switch (block.kind) {
    case "text":
    case "note":
      return textElement("p", block.kind, block.text);
    case "list": {
      const items = block.items.map(
        ({ text, detail }) => `<li>${escapeMarkup(text)} ${detail ? textElement("span", "muted", detail) : ""}</li>`,
      );
      return textElement("p", "label", block.label) + (items.length > 0 ? element("ul", "list", ...items) : "");
    }
    case "table": {
      const head = element("tr", "row", ...block.columns.map((column) => textElement("th", "cell", column)));
      const rows = block.rows.map(({ cells, stressed }) =>
        element(
          "tr",
          "row",
          ...cells.map((cell, at) =>
            textElement("td", stressed && at === cells.length - 1 ? "stressed" : "cell", cell),
          ),
        ),
      );
      return element("table", "table", `<thead>${head}</thead><tbody>${rows.join("")}</tbody>`);
    }
    case "bar":
      return `<div style="margin:8px 0;background:${LINE};break-before:avoid"><div style="width:${block.percent}%;height:10px;background:${ACCENT}"></div></div>\n`;
  }
}

function logoHtml(logo: Logo, source: string, alt: string): string {
  const scale = Math.min(1, LOGO_BOX.width / logo.width, LOGO_BOX.height / logo.height);
  const [width, height] = [logo.width, logo.height].map((side) => Math.ceil(side * scale));
  return `<img src="${escapeMarkup(source)}" width="${width}" height="${height}" alt="${alt}" style="${STYLES.logo}">`;
}

interface Options {
  /** The level of the title's heading. */
  level?: 1 | 2;
  /** Where the logo is, if not within the page. */
  logoSource?: string;
}

/** The report as a part of a page. All text in it is escaped, and it has no link or script. */
export function reportHtml(report: Report, { level = 1, logoSource }: Options = {}): string {
  const { name, logo } = report.agency;
  const mark = (logo ? logoHtml(logo, logoSource ?? logoDataUrl(logo), name ? "" : "Logo") : "") + escapeMarkup(name);
  const figures = report.figures.map(({ label, value }) =>
    element(
      "div",
      "figure",
      textElement("div", value ? "value" : "unknown", value ?? "Not known"),
      escapeMarkup(label),
    ).trim(),
  );
  return element(
    "div",
    "sheet",
    mark && element("p", "agency", mark),
    textElement(`h${level}`, "title", report.title),
    element(
      "p",
      "site",
      `<strong>${escapeMarkup(report.siteName)}</strong> `,
      textElement("span", "muted", report.siteUrl),
    ),
    `<div>${figures.join("")}</div>\n`,
    ...report.sections.flatMap(({ heading, blocks }) => [
      textElement(`h${level + 1}`, "heading", heading),
      ...blocks.map(blockHtml),
    ]),
    textElement("p", "footer", report.footer),
  );
}

/** Relative, so that the page does not hold its own secret address. */
export function monthLinks(months: Month[], current: Month): string {
  const links = months.map(
    ({ key, label }) => `<a href="?month=${key}"${key === current.key ? ' aria-current="page"' : ""}>${label}</a>`,
  );
  return `<nav aria-label="Months" style="margin-bottom:20px;font-size:14px">${links.join(" ")}</nav>\n`;
}

/** A whole document, for the read-only link and for mail. */
export function htmlDocument(title: string, body: string): string {
  return `<!doctype html>
<html lang="en-GB"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escapeMarkup(title)}</title><style>${PAGE_STYLE}</style></head>
<body style="margin:0;background:#fff;color:${INK};${FONT}"><main><div class="page" style="max-width:720px;margin:0 auto;padding:24px 16px">
${body}</div></main></body></html>
`;
}
