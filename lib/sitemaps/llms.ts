import { shorten } from "../base/words";
import { cleanText } from "../xml/write";
import { bySection, folderHeading } from "./sections";
import { byPath } from "./shard";

export const LLMS_LIMIT = { count: 500, bytes: 100_000 };

export interface DescribedPage {
  pageId: number;
  path: string;
  url: string;
  title: string;
  summary: string;
}

interface LlmsSite {
  name: string;
  description: string;
  folder: string;
}

/** Crawled text must not become a link, markup or a line of its own. */
function inline(text: string, length: number): string {
  return shorten(cleanText(text).replace(/\s+/g, " ").trim(), length).replace(/[\\[\]<`]/g, "\\$&");
}

function line({ url, title, summary }: DescribedPage): string {
  const target = url.replaceAll("(", "%28").replaceAll(")", "%29");
  return `- [${inline(title, 150)}](${target})${summary && `: ${inline(summary, 300)}`}\n`;
}

function heading(folder: string): string {
  return `\n## ${folder ? inline(folderHeading(folder), 80) : "Pages"}\n\n`;
}

/** `pages` come most important first, and as many as fit are written. */
export function llmsText(site: LlmsSite, pages: DescribedPage[]): { text: string; count: number } {
  const head = `# ${inline(site.name, 150)}\n${site.description && `\n> ${inline(site.description, 500)}\n`}`;
  const write = (count: number): string =>
    head +
    bySection(site.folder, pages.slice(0, count).sort(byPath))
      .map(([folder, section]) => heading(folder) + section.map(line).join(""))
      .join("");
  for (let count = Math.min(pages.length, LLMS_LIMIT.count); ; count = Math.floor(count * 0.9)) {
    const text = write(count);
    if (Buffer.byteLength(text) <= LLMS_LIMIT.bytes) return { text, count };
  }
}
