import type { CrawlNote } from "../store/crawl/types";

const MOST_OF_A_KIND = 10;

/** Adds a note, unless it is there already or there are enough of its kind. */
export function addNote(notes: CrawlNote[], note: CrawlNote): void {
  const sameKind = notes.filter(({ kind }) => kind === note.kind);
  const known = sameKind.some(({ message, pattern }) =>
    pattern ? pattern === note.pattern : message === note.message,
  );
  if (!known && sameKind.length < MOST_OF_A_KIND) notes.push(note);
}
