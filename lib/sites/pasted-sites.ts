import { isIP } from "node:net";
import { isAppError, type Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { shorten } from "../base/words";
import { parseSiteAddress } from "../urls/address";
import { originAliases } from "../urls/scope";
import type { AddressQuestion, TypedAddress } from "./locate-site";

export type LineOutcome =
  | { state: "waiting"; typed: TypedAddress }
  | { state: "question"; typed: TypedAddress; question: AddressQuestion }
  | { state: "added" | "exists"; siteId: number }
  | { state: "repeat"; ofLine: number }
  | { state: "refused"; problem: Pick<Problem, "message" | "remedy"> };

/** One URL of a pasted list, or a line that has none. */
export interface ImportLine {
  /** Counted from 1. A line with several URLs gives one of these for each. */
  number: number;
  text: string;
  outcome: LineOutcome;
}

const NO_URL = { message: "There is no site’s URL on this line.", remedy: "A URL looks like example.com." };
const DOMAIN = /^([\p{L}\p{M}\p{N}_-]+\.)+(\p{L}[\p{L}\p{M}]+|xn--[a-z\d-]+)\.?$/iu;

/** Stricter than a browser, which would take a spreadsheet's "12.50", "3" or "Inc." for a host too. */
function looksLikeUrl(word: string): boolean {
  if (/^[a-z][a-z+-]*:\/\//i.test(word)) return true;
  const [, host = "", port] = /^(?:\/\/)?(\[[\da-f:.]+\]|[^/?#:]+)(:\d+)?(?:[/?#]|$)/i.exec(word) ?? [];
  const isLocalName = /^localhost$/i.test(host) || (port !== undefined && /^[a-z][\w-]*$/i.test(host));
  return DOMAIN.test(host) || isIP(host.replace(/[[\]]/g, "")) !== 0 || isLocalName;
}

/** Without the quotation marks, brackets, bullets and full stops of the text around it. */
function unwrap(word: string): string {
  return word.replace(/^(?:["'<(“‘«*•-]|\[(?![\da-f]*:))+/i, "").replace(/(?<!["'>)”’».!:*])["'>)”’».!:*]+$/, "");
}

/** Splits at commas and the like, but not at one in the middle of a path. */
function splitCells(word: string): string[] {
  const cells: string[] = [];
  for (const [, mark, cell = ""] of `,${word}`.matchAll(/([,;|])([^,;|]*)/g)) {
    const continuesPath = /[^/]\/[^/"]+$/.test(cells.at(-1) ?? "") && cell.includes("/") && !looksLikeUrl(unwrap(cell));
    cells.push(continuesPath ? `${cells.pop()}${mark}${cell}` : cell);
  }
  return cells;
}

function urlsOn(line: string): string[] {
  const words = line
    .replace(/\p{Cf}/gu, "")
    .replace(/\b(https?)(?: *: *\/*|\/\/) */gi, "$1://")
    .split(/\s+|\]\(/);
  return words.flatMap((word) => splitCells(word).map(unwrap)).filter(looksLikeUrl);
}

/** The list is stored, and a password must not be. */
function withoutPasswords(text: string): string {
  return text.replace(/(^|[\s/,;|])([^\s/,;|:@]+):(?!\/\/)[^\s/@]+@/g, "$1$2:…@");
}

/** Finds the sites in text that was typed, or pasted from a spreadsheet or a message. It asks nothing of the network. */
export function readPastedSites(pasted: string): ImportLine[] {
  const firstLines = new Map<string, number>();
  function outcomeOf(address: string, number: number): LineOutcome {
    try {
      const { origin, url } = parseSiteAddress(address);
      const site = originAliases(origin).toSorted()[0] + url.slice(origin.length);
      const ofLine = firstLines.get(site);
      if (ofLine !== undefined) return { state: "repeat", ofLine };
      firstLines.set(site, number);
      return { state: "waiting", typed: { address } };
    } catch (error) {
      if (!isAppError(error)) throw error;
      return {
        state: "refused",
        problem: { message: withoutPasswords(error.problem.message), remedy: error.problem.remedy },
      };
    }
  }
  return pasted.split(/\r\n|[\n\r\u2028]/).flatMap((whole, index): ImportLine[] => {
    const [line, number] = [shorten(whole.trim(), LIMITS.urlLength), index + 1];
    if (/^[\s,;|"]*$/.test(line)) return [];
    const urls = urlsOn(line);
    if (urls.length === 0)
      return [{ number, text: withoutPasswords(line), outcome: { state: "refused", problem: NO_URL } }];
    return urls.map((url) => ({ number, text: withoutPasswords(url), outcome: outcomeOf(url, number) }));
  });
}
