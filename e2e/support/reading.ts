import { readHtml } from "../../lib/extract/page";
import type { HeaderLines, PageReading, ReadOptions } from "../../lib/extract/types";

export const SITE = "https://site.test";
export const READ_OPTIONS: ReadOptions = {
  selectors: { content: "", ignore: [] },
  timeZone: "UTC",
  dropParameters: [],
  ownOrigins: [],
};

/** Reads markup as if it were the page at /docs/page. */
export function readPage(
  html: string | Buffer,
  {
    url = `${SITE}/docs/page`,
    headers = {},
    ...options
  }: { url?: string; headers?: HeaderLines } & Partial<ReadOptions> = {},
): PageReading {
  return readHtml({ url, headers, body: Buffer.from(html) }, { ...READ_OPTIONS, ...options });
}

export function jsonLd(data: unknown): string {
  return `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
}
