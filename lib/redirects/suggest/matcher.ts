import { LRUCache } from "lru-cache";
import { hashText } from "../../base/hash";
import { type IndexedPage, MatchIndex } from "../../store/redirects/match-index";
import { addressWords, comparable, wordsOf } from "./features";

export interface Match {
  path: string;
  /** What speaks for it: "title", "content" and "URL". */
  signs: string[];
}

type Scores = Partial<Record<"content" | "title" | "URL", number>>;

/** A key that more pages have leads to none in particular. */
const COMMON = 40;
/** A phrase that more pages have belongs to a template. */
const BOILERPLATE = 3;
const FEWEST_PHRASES = 4;
const CANDIDATES = 8;
const WEIGHTS = { content: 2, title: 1.5, URL: 1 };
/** The least score, by how many of the three could be compared, and the least lead over the next page. */
const THRESHOLDS = [Infinity, 0.8, 0.6, 0.5];
const LEAD = 0.15;
const AGREES = 0.5;
/** Enough to tell apart pages of one name, such as each section's introduction. */
const OTHER_FOLDER = 0.84;

const numbersIn = (words: string[]): string[] => words.filter((word) => /^\p{N}/u.test(word));

/** "Part 2" is not "Part 3", nor "Size 40" "Size 42", however alike the rest is. */
function numbersDiffer(one: string[], other: string[]): boolean {
  const [mine, theirs] = [numbersIn(one), numbersIn(other)];
  return mine.length > 0 && theirs.length > 0 && mine.join() !== theirs.join();
}

function keysOf({ path, title, sketch }: IndexedPage): Set<number> {
  const { name, folders } = addressWords(path);
  const titleWords = wordsOf(title);
  // Whole names too, for the sites on which every single word is common.
  const phrases = [name, titleWords, [...folders, ...name]].map((words) => words.join(" "));
  return new Set([
    ...[...name, ...folders, ...titleWords, ...phrases].filter(Boolean).map((text) => hashText(text)),
    ...sketch,
  ]);
}

/** Finds the page that took an old one's place. In doubt it finds none. Close it when done. */
export class Matcher {
  private readonly index = new MatchIndex();
  private readonly counts = new LRUCache<number, number>({ max: 20_000, memoMethod: (key) => this.index.count(key) });

  /** Add all pages before the first `match`. */
  add(page: IndexedPage): void {
    this.index.add(page, keysOf(page));
  }

  /** The old page's title and sketch may be empty. `isOld` names pages that cannot be the new one. */
  match(old: IndexedPage, isOld: (path: string) => boolean = () => false): Match | undefined {
    const [best, next] = this.candidatesFor(old)
      .filter(({ path }) => !isOld(path))
      .map((page) => {
        const scores = Object.entries(this.compare(old, page)) as [keyof Scores, number][];
        const total = scores.reduce((sum, [sign, score]) => sum + WEIGHTS[sign] * score, 0);
        return { page, scores, score: total / (scores.reduce((sum, [sign]) => sum + WEIGHTS[sign], 0) || 1) };
      })
      .sort((a, b) => b.score - a.score);
    if (!best || best.score < (THRESHOLDS[best.scores.length] ?? 1) || best.score - (next?.score ?? 0) < LEAD)
      return undefined;
    const isAnother =
      old.title && best.page.title
        ? numbersDiffer(wordsOf(old.title), wordsOf(best.page.title))
        : numbersDiffer(addressWords(old.path).name, addressWords(best.page.path).name);
    if (isAnother) return undefined;
    return { path: best.page.path, signs: best.scores.flatMap(([sign, score]) => (score >= AGREES ? sign : [])) };
  }

  close(): void {
    this.index.close();
  }

  private candidatesFor(old: IndexedPage): IndexedPage[] {
    const votes = new Map<number, number>();
    for (const key of keysOf(old)) {
      const count = this.counts.memo(key);
      if (count === 0 || count > COMMON) continue;
      for (const id of this.index.idsWith(key)) votes.set(id, (votes.get(id) ?? 0) + 1 / count);
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CANDIDATES)
      .map(([id]) => this.index.page(id));
  }

  /** From 0 to 1 for each thing that is known of both pages. */
  private compare(old: IndexedPage, page: IndexedPage): Scores {
    const scores: Scores = {};
    const [before, after] = comparable(old.sketch, page.sketch).map((sketch) =>
      sketch.filter((hash) => this.counts.memo(hash) <= BOILERPLATE),
    ) as [number[], number[]];
    if (Math.max(before.length, after.length) >= FEWEST_PHRASES && old.sketch.length > 0 && page.sketch.length > 0) {
      scores.content = (2 * before.filter((hash) => after.includes(hash)).length) / (before.length + after.length);
    }
    const title = wordsOf(page.title);
    if (old.title && page.title) scores.title = this.overlap(wordsOf(old.title), title);
    const [from, to] = [addressWords(old.path), addressWords(page.path)];
    if (from.name.length > numbersIn(from.name).length) {
      // With nothing else to go by, one word that several pages have, such as "exceptions", names none of them.
      const likeness = (words: string[], others: string[]): number =>
        old.title || words.length > 1 || this.counts.memo(hashText(words.join())) === 1
          ? this.overlap(words, others)
          : 0;
      const whole = [...new Set([...from.folders, ...from.name])];
      const byName = Math.max(likeness(from.name, to.name), likeness(from.name, title), likeness(whole, to.name));
      const sharesFolder = from.folders.some((word) => to.folders.includes(word) || to.name.includes(word));
      scores.URL = sharesFolder ? byName : byName * OTHER_FOLDER;
    }
    // A rebuild may replace every address, so one that differs says nothing against a title and content that are known.
    if (scores.content !== undefined && scores.title !== undefined && (scores.URL ?? 0) < AGREES) delete scores.URL;
    return scores;
  }

  /** The share of two lists' words that both have, with rare words counting for more. */
  private overlap(one: string[], other: string[]): number {
    let [shared, all] = [0, 0];
    for (const word of new Set([...one, ...other])) {
      const weight = Math.log(1 + this.index.size / Math.max(1, this.counts.memo(hashText(word))));
      all += weight;
      if (one.includes(word) && other.includes(word)) shared += weight;
    }
    return all === 0 ? 0 : shared / all;
  }
}
