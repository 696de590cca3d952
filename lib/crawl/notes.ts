import type { Problem } from "../base/errors";

/** Something that a crawl met and an editor should know of. It did not stop the crawl. */
export interface CrawlNote extends Problem {
  kind:
    | "broken-source"
    | "trap"
    | "cut-short"
    | "unreachable"
    | "challenge"
    | "login-wall"
    | "ignored-canonical"
    | "needs-script"
    | "blocked-hosts"
    | "clean-param"
    | "large-page"
    | "large-robots"
    | "robots-refused"
    | "credentials-not-sent"
    | "long-delay"
    | "moved";
  /** A "don't fetch" rule that would end the trap. */
  pattern?: string;
  /** The hosts that pages load scripts or data from. */
  hosts?: string[];
  /** Parameters that robots.txt says don't change a page. */
  parameters?: string[];
}

const MOST_OF_A_KIND = 10;

/** Adds a note, unless it is there already or there are enough of its kind. */
export function addNote(notes: CrawlNote[], note: CrawlNote): void {
  const kin = notes.filter(({ kind }) => kind === note.kind);
  const known = kin.some(({ message, pattern }) => (pattern ? pattern === note.pattern : message === note.message));
  if (!known && kin.length < MOST_OF_A_KIND) notes.push(note);
}
