import { keep } from "../text";
import type { Directives } from "../types";
import { parseDate } from "./dates";

const EVIDENCE_LENGTH = 300;
const RULE_WITH_VALUE = /^(?:unavailable[_-]after|max-[a-z-]+)$/;

export function isForUs(crawler: string): boolean {
  return crawler === "robots" || crawler === "googlebot";
}

/** A date can hold up to two commas ("Friday, June 25, 2027"), and other rules may follow it. */
function expiryAt(parts: string[], index: number, timeZone: string): number | undefined {
  for (let count = 3; count > 0; count--) {
    const text = parts.slice(index, index + count).join(",");
    const date = parseDate(/unavailable[_-]after\s*:(.*)/s.exec(text)?.[1] ?? "", timeZone);
    if (date !== undefined) return date;
  }
  return undefined;
}

/** Adds the rules of one robots tag or one X-Robots-Tag line. The strictest wins. */
export function addDirectives(directives: Directives, content: string, evidence: string, timeZone: string): void {
  const parts = content.toLowerCase().split(/[,;]/);
  let applies = true;
  for (const [index, part] of parts.entries()) {
    let rules = part.trim();
    const name = /^([a-z][\w.-]*|\*)\s*:/.exec(rules);
    if (name?.[1] && !RULE_WITH_VALUE.test(name[1])) {
      applies = isForUs(name[1]) || name[1] === "*";
      rules = rules.slice(name[0].length);
    }
    if (!applies) continue;
    // "max-image-preview: none" is not the rule "none".
    for (const rule of rules.replace(/:\s+/g, ":").split(/\s+/)) {
      if (rule === "noindex" || rule === "none") directives.noindex ??= keep(evidence, EVIDENCE_LENGTH);
      if (rule === "nofollow" || rule === "none") directives.nofollow ??= keep(evidence, EVIDENCE_LENGTH);
      if (rule === "noimageindex") directives.noimageindex = true;
    }
    const expiry = rules.includes("unavailable") ? expiryAt(parts, index, timeZone) : undefined;
    if (expiry !== undefined) directives.unavailableAfter = Math.min(expiry, directives.unavailableAfter ?? expiry);
  }
}
