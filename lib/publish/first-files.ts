import { packIds } from "../db/packed";
import type { Item } from "../sitemaps/shard";
import { publicUrl } from "../urls/scope";
import type { Draft } from "./draft";
import { saveFile } from "./draft-files";
import type { Entry } from "./entries";
import type { Series } from "./series";

/** Writes files from pages that come in order of path. */
interface FileStream<Page> {
  add(pages: Page[]): Promise<void>;
  end(): Promise<void>;
}

interface Addressed {
  entry: Entry;
  url: string;
}

type Text = Pick<Item, "path" | "text">;

const joined = (texts: Text[]): Text => ({ path: "", text: texts.map(({ text }) => text).join("") });

function seriesStream(draft: Draft, series: Series): FileStream<Addressed> {
  const { kind, key, limit } = series;
  let file = { part: 1, ids: [] as number[], texts: [] as Text[], used: 0 };

  async function save(last: boolean): Promise<void> {
    const { part, ids, texts, used } = file;
    file = { part: part + 1, ids: [], texts: [], used: 0 };
    const facts = { name: series.nameOf(part), kind, count: ids.length, series: key, part, used };
    await saveFile(draft, { ...facts, text: series.file(texts, { part, last }), members: packIds(ids) });
  }

  /** Measures many pages as one text, and looks closer only where a file ends. */
  async function append(pages: Addressed[]): Promise<void> {
    if (pages.length === 0) return;
    if (file.ids.length === limit.count) await save(false);
    const room = limit.count - file.ids.length;
    if (pages.length > room) return appendInTwo(pages, room);
    const texts = pages.map(({ entry, url }) => ({ path: entry.path, text: series.text(url, entry) }));
    const whole = joined(texts);
    const bytes = Buffer.byteLength(whole.text);
    if (file.used + bytes > limit.bytes) {
      if (pages.length > 1) return appendInTwo(pages, pages.length >> 1);
      if (file.ids.length > 0) await save(false);
    }
    // Only an HTML page, which has sections, needs to tell its pages apart.
    file.texts.push(...(kind === "html" ? texts : [whole]));
    for (const { entry } of pages) file.ids.push(entry.pageId);
    file.used += bytes;
  }

  async function appendInTwo(pages: Addressed[], at: number): Promise<void> {
    await append(pages.slice(0, at));
    await append(pages.slice(at));
  }

  return {
    add: (pages) => append(pages.filter(({ entry }) => series.holds(entry))),
    end: async () => (file.ids.length > 0 ? save(true) : undefined),
  };
}

/**
 * A first publication has no files to build on, so it writes them as the pages are read, and no entry is read back.
 * The runs taken over leave `draft.movements`. Sections stay, as each would hold a file in memory, and so does news.
 */
export function streamFirstFiles(draft: Draft): FileStream<Entry> {
  const taken = draft.movements.filter(({ series: { key, kind } }) => !draft.live && key === kind && kind !== "news");
  draft.movements = draft.movements.filter((movement) => !taken.includes(movement));
  const streams = taken.map(({ series }) => seriesStream(draft, series));
  return {
    async add(entries) {
      if (streams.length === 0) return;
      const pages = entries.map((entry) => ({ entry, url: publicUrl(draft.layout.shape.scope, entry) }));
      for (const stream of streams) await stream.add(pages);
    },
    async end() {
      for (const stream of streams) await stream.end();
    },
  };
}
