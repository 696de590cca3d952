import { indexPatterns, type PatternIndex } from "../urls/pattern-index";
import {
  compileConditions,
  hasConditions,
  type RuleConditions,
  type RuleFacts,
  testsContent,
  withConditions,
} from "./conditions";

export interface RuleSpec {
  pattern: string;
  conditions?: RuleConditions;
  /** "exclude", "include", "skip" (exclude, and don't fetch) or "hint". */
  action: string;
  changefreq?: string | null;
  priority?: number | null;
}

export interface Ruling {
  /** The pattern that excludes the URL, with its conditions. */
  excludedBy?: string;
  /** That rule, or an exception above it, tests what the page holds, so the site can change the outcome. */
  byContent?: boolean;
  skip?: boolean;
  changefreq?: string;
  priority?: number;
}

export type Rules = (path: string) => Ruling;
type FactsOf = (path: string) => RuleFacts | undefined;

function compileTests(specs: readonly RuleSpec[], factsOf: FactsOf): (position: number, path: string) => boolean {
  const tests = specs.map(({ conditions = {} }) => hasConditions(conditions) && compileConditions(conditions, factsOf));
  return (position, path) => {
    const test = tests[position];
    return !test || test(path);
  };
}

/** Gives the positions of the rules whose pattern and conditions a URL meets. */
export function indexRules(specs: readonly RuleSpec[], factsOf: FactsOf): PatternIndex {
  const matching = indexPatterns(specs.map(({ pattern }) => pattern));
  const holds = compileTests(specs, factsOf);
  return (path) => matching(path).filter((position) => holds(position, path));
}

/** Among the rules that match a URL, the first to set each of listing, frequency and priority decides it. */
export function compileRules(specs: readonly RuleSpec[], factsOf: FactsOf): Rules {
  const matching = indexPatterns(specs.map(({ pattern }) => pattern));
  const holds = compileTests(specs, factsOf);
  return (path) => {
    const ruling: Ruling = {};
    let decided = false;
    // Only fetching the page can show that such an exception has come to apply.
    let mayBeExcepted = false;
    for (const position of matching(path)) {
      const { action, pattern, conditions, changefreq, priority } = specs[position] as RuleSpec;
      if (!holds(position, path)) {
        mayBeExcepted ||= action === "include" && testsContent(conditions);
        continue;
      }
      ruling.changefreq ??= changefreq ?? undefined;
      ruling.priority ??= priority ?? undefined;
      if (decided || action === "hint") continue;
      decided = true;
      if (action === "include") continue;
      ruling.excludedBy = withConditions(pattern, conditions);
      ruling.byContent = mayBeExcepted || testsContent(conditions);
      ruling.skip = action === "skip" && !mayBeExcepted;
    }
    return ruling;
  };
}
