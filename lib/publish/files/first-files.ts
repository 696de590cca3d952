import { AppError } from "../../base/errors";
import type { Item } from "../../sitemaps/shard";
import { packIds } from "../../store/database/packed";
import { type Entry, entriesByPath } from "../../store/publish/entries";
import { publicUrl } from "../../urls/scope";
import type { Draft } from "../draft";
import { saveFile } from "./draft-files";
import type { Series } from "./series";

/** Writes files from pages that come in order of path. */
interface FileStream {
  add(pages: EntryWithUrl[]): Promise<void>;
  end(): Promise<void>;
}

interface EntryWithUrl {
  entry: Entry;
  url: string;
}

type Text = Pick<Item, "path" | "text">;

const joined = (texts: Text[]): Text => ({ path: "", text: texts.map(({ text }) => text).join("") });

function seriesStream(draft: Draft, series: Series): FileStream {
  const { kind, key, limit } = series;
  let file = { part: 1, ids: [] as number[], texts: [] as Text[], used: 0 };

  async function save(last: boolean): Promise<void> {
    const { part, ids, texts, used } = file;
    file = { part: part + 1, ids: [], texts: [], used: 0 };
    const facts = { name: series.nameOf(part), kind, count: ids.length, series: key, part, used };
    await saveFile(draft, { ...facts, text: series.file(texts, { part, last }), members: packIds(ids) });
  }

  /** Measures many pages as one text, and looks closer only where a file ends. */
  async function append(pages: EntryWithUrl[]): Promise<void> {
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

  async function appendInTwo(pages: EntryWithUrl[], at: number): Promise<void> {
    await append(pages.slice(0, at));
    await append(pages.slice(at));
  }

  return {
    add: (pages) => append(pages.filter(({ entry }) => series.includes(entry))),
    end: async () => (file.ids.length > 0 ? save(true) : undefined),
  };
}

/**
 * A first publication has no files to build on, so one reading of its entries serves all formats. Sections, which would
 * each hold a file in memory, and news stay in `draft.seriesChanges`, to be built as in any other draft.
 */
export async function writeFirstFiles(draft: Draft): Promise<void> {
  const fields = draft.seriesChanges.flatMap(({ series }) => series.fields);
  const streamed = draft.seriesChanges.filter(({ series: { key, kind } }) => key === kind && kind !== "news");
  draft.seriesChanges = draft.seriesChanges.filter((changes) => !streamed.includes(changes));
  const streams = streamed.map(({ series }) => seriesStream(draft, series));
  let count = 0;
  for await (const entries of entriesByPath(draft.siteId, fields)) {
    const pages = entries.map((entry) => ({ entry, url: publicUrl(draft.layout.shape.scope, entry) }));
    for (const stream of streams) await stream.add(pages);
    for (const { series, added } of draft.seriesChanges) {
      added.push(...entries.filter(series.includes).map((entry) => entry.pageId));
    }
    count += entries.length;
  }
  if (count !== draft.difference.added) {
    const message = "Pages were deleted while the site was being published.";
    throw new AppError("pages-deleted", { message, remedy: "Publish again.", retry: true });
  }
  for (const stream of streams) await stream.end();
}
