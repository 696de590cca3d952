import { indexPatterns } from "../urls/pattern-index";

export interface RuleSpec {
  pattern: string;
  /** "exclude", "include", "skip" (exclude, and don't fetch) or "hint". */
  action: string;
  changefreq?: string | null;
  priority?: number | null;
}

export interface Ruling {
  /** The pattern that excludes the URL. */
  excludedBy?: string;
  skip?: boolean;
  changefreq?: string;
  priority?: number;
}

export type Rules = (path: string) => Ruling;

/** Among the rules that match a path, the first to set each of listing, frequency and priority decides it. */
export function compileRules(specs: readonly RuleSpec[]): Rules {
  const matching = indexPatterns(specs.map(({ pattern }) => pattern));
  return (path) => {
    const ruling: Ruling = {};
    let decided = false;
    for (const position of matching(path)) {
      const { action, pattern, changefreq, priority } = specs[position] as RuleSpec;
      ruling.changefreq ??= changefreq ?? undefined;
      ruling.priority ??= priority ?? undefined;
      if (decided || action === "hint") continue;
      decided = true;
      if (action !== "include") Object.assign(ruling, { excludedBy: pattern, skip: action === "skip" });
    }
    return ruling;
  };
}
