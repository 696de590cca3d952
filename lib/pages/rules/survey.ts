import type { StoredRule } from "../../listing/rule-fields";
import { walkPattern } from "../../store/pages/list/scans";
import { indexPatterns } from "../../urls/pattern-index";

interface RuleCount {
  matches: number;
  /** Matches that a rule above it decides. */
  overruled: number;
}

export interface Suggestion {
  pattern: string;
  why: string;
  /** The listed URLs that it would take out. */
  count: number;
  example: string;
}

export interface Survey {
  /** One for each rule, in order. */
  counts: RuleCount[];
  suggestions: Suggestion[];
}

const FEWEST_WORTH_A_RULE = 3;
const MOST_SUGGESTIONS = 10;
/** Bounds memory on a site whose parameter names never repeat. */
const MOST_CANDIDATES = 2000;

const TAGS = "Tag pages only repeat lists of other pages.";
const PAGING = "The later pages of a list hold nothing of their own.";
const SEARCHES = "Search results are not pages for search engines.";

/** A shape's group goes into the pattern. Some sites keep real pages under /page/, so paging goes list by list. */
const FOLDER_KINDS: [shape: RegExp, before: string, why: string][] = [
  [/(\/(?:tags?|etiquettes?|etichett[ae]|etiquetas?|schlagwort)\/)./, "*", TAGS],
  [/^(.*\/(?:page|pagina|seite)\/)\d+\/?$/, "", PAGING],
  [/(\/authors?\/)./, "*", "Author archives only repeat lists of other pages."],
  [/(\/search\/)./, "*", SEARCHES],
];

const PARAMETER_KINDS: [RegExp, string][] = [
  [/^(?:page|paged|pg|start|offset|pagen_\d+)$/i, PAGING],
  [/^(?:s|q|query|search|keywords?)$/i, SEARCHES],
  [/^tags?$/i, TAGS],
  [
    /^(?:sort|order|dir$|view$|layout$|display$|limit$|per_?page$|filter|colou?r$|size$|m(?:in|ax)_price$|print|share$)/i,
    "This parameter usually sorts, filters or restyles a page that is listed without it.",
  ],
];

/** Patterns for what a path looks like. Parameters that may name a page, such as `p` and `id`, are never suggested. */
function candidatesFor(path: string): [pattern: string, why: string][] {
  const mark = path.indexOf("?");
  const folders = FOLDER_KINDS.flatMap(([shape, before, why]): [string, string][] => {
    const found = shape.exec(mark < 0 ? path : path.slice(0, mark));
    return found ? [[`${before}${found[1]}*`, why]] : [];
  });
  if (mark < 0) return folders;
  const parameters = [...path.slice(mark).matchAll(/[?&]([\w-]+)=/g)].flatMap(
    ([whole, name = ""]): [string, string][] => {
      const why = PARAMETER_KINDS.find(([shape]) => shape.test(name))?.[1];
      return why ? [[`*${whole}*`, why]] : [];
    },
  );
  return [...folders, ...parameters];
}

/** In one pass over a site: what each rule matches, and rules worth adding for listed URLs that no rule covers. */
export async function surveyRules(siteId: number, rules: StoredRule[]): Promise<Survey> {
  const matching = indexPatterns(rules.map(({ pattern }) => pattern));
  const counts = rules.map(() => ({ matches: 0, overruled: 0 }));
  const candidates = new Map<string, Suggestion>();
  for await (const pages of walkPattern(siteId, "*")) {
    for (const { path, verdict } of pages) {
      let decided = false;
      for (const position of matching(path)) {
        const count = counts[position] as RuleCount;
        const decides = rules[position]?.action !== "hint";
        count.matches++;
        if (decided && decides) count.overruled++;
        decided ||= decides;
      }
      if (decided || verdict !== "listed") continue;
      for (const [pattern, why] of candidatesFor(path)) {
        const known = candidates.get(pattern);
        if (known) known.count++;
        else if (candidates.size < MOST_CANDIDATES) candidates.set(pattern, { pattern, why, count: 1, example: path });
      }
    }
  }
  const suggestions = [...candidates.values()]
    .filter(({ count }) => count >= FEWEST_WORTH_A_RULE)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_SUGGESTIONS);
  return { counts, suggestions };
}
