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

/** The format's reference parser ends a title at any `]`, escaped or not, and fails on an empty one. */
function line({ url, title, summary }: DescribedPage): string {
  const target = url.replaceAll("(", "%28").replaceAll(")", "%29");
  const label = (text: string): string => inline(text.replaceAll("[", "(").replaceAll("]", ")"), 150);
  const notes = inline(summary, 300);
  return `- [${label(title) || label(url)}](${target})${notes && `: ${notes}`}\n`;
}

/** Folders with the same heading share a section, because that parser keeps only the last of them. */
function sections(site: LlmsSite, pages: DescribedPage[]): string {
  const lines = new Map<string, string>();
  for (const [folder, section] of bySection(site.folder, pages)) {
    const name = (folder && inline(folderHeading(folder), 80)) || "Pages";
    // "Optional" marks what a reader may skip.
    const heading = name === "Optional" ? "Optional pages" : name;
    lines.set(heading, (lines.get(heading) ?? "") + section.map(line).join(""));
  }
  return [...lines].map(([heading, text]) => `\n## ${heading}\n\n${text}`).join("");
}

/** `pages` come most important first, and as many as fit are written. */
export function llmsText(site: LlmsSite, pages: DescribedPage[]): { text: string; count: number } {
  const summary = inline(site.description, 500);
  // Without a paragraph after them, that parser fails on a bare heading, and misses the summary.
  const head = `# ${inline(site.name, 150)}\n\n${summary && `> ${summary}\n\n`}The site's main pages, by section.\n`;
  const write = (count: number): string => head + sections(site, pages.slice(0, count).sort(byPath));
  for (let count = Math.min(pages.length, LLMS_LIMIT.count); ; count = Math.floor(count * 0.9)) {
    const text = write(count);
    if (Buffer.byteLength(text) <= LLMS_LIMIT.bytes) return { text, count };
  }
}
