import { readStored } from "../../files/store";
import { INDEXED_KINDS } from "../../sitemaps/kinds";
import { type Item, type PageChanges, pack, type Shard } from "../../sitemaps/shard";
import { packIds, unpackIds } from "../../store/database/packed";
import { slices } from "../../store/publish/bulk";
import { type Entry, openEntries } from "../../store/publish/entries";
import type { FileRecord } from "../../store/publish/files";
import { publicUrl } from "../../urls/scope";
import type { Draft, SeriesChanges } from "../draft";
import { newsUntil } from "../entries/entries";
import { keepFile, saveFile } from "./draft-files";
import type { Series } from "./series";

export function memberIds({ members }: FileRecord): Uint32Array {
  return members ? unpackIds(readStored(members)) : new Uint32Array();
}

async function render(draft: Draft, series: Series, pageIds: number[]): Promise<Item[]> {
  const { scope } = draft.layout.shape;
  const items: Item[] = [];
  for await (const ids of slices(pageIds)) {
    for (const entry of openEntries(ids, ["pageId", "path", "spelling", ...series.fields])) {
      const text = series.text(publicUrl(scope, entry), entry as Entry);
      items.push({ id: entry.pageId, path: entry.path, text, bytes: Buffer.byteLength(text) });
    }
  }
  return items;
}

function pageChangesOf(draft: Draft, { added, left, changed }: SeriesChanges, shards: Shard[]): PageChanges {
  if (!draft.fullRebuild) return { added, left: (id) => left.has(id), changed: (id) => changed.has(id) };
  const belonging = new Set(shards.length > 0 ? added : []);
  return { added, left: (id) => !belonging.has(id), changed: () => true };
}

function articles(shards: Shard[]): Pick<Entry, "pageId" | "news">[] {
  return shards.flatMap((shard) => openEntries(Array.from(shard.ids), ["pageId", "news"]));
}

/** Writes the files of one series that the draft changes, and keeps the rest. */
export async function buildSeries(draft: Draft, changes: SeriesChanges): Promise<void> {
  const { series } = changes;
  const { kind, key, limit } = series;
  const old = draft.baseFiles.filter((file) => file.series === key);
  const moves = changes.added.length + changes.left.size + changes.changed.size;
  if (moves === 0 && !draft.fullRebuild && kind !== "news") {
    for (const file of old) await keepFile(draft, file);
    return;
  }
  const shards = old.map((file): Shard => ({ part: file.part, bytes: file.used, ids: memberIds(file) }));
  if (kind === "news") {
    for (const entry of articles(shards)) if (newsUntil(entry) <= draft.now) changes.left.add(entry.pageId);
  }

  /** For each part that was written, whether as the last. */
  const written = new Map<number, boolean>();
  const save = (part: number, items: Item[], last: boolean): Promise<void> => {
    written.set(part, last);
    return saveFile(draft, {
      name: series.nameOf(part),
      kind,
      text: series.file(items, { part, last }),
      count: items.length,
      series: key,
      part,
      used: items.reduce((sum, item) => sum + item.bytes, 0),
      members: packIds(items.map((item) => item.id)),
    });
  };
  const packed = await pack(shards, pageChangesOf(draft, changes, shards), {
    limit,
    // No index names text or HTML files, so readers find them by counting.
    gapless: !INDEXED_KINDS.includes(kind),
    render: (ids) => render(draft, series, ids),
    write: (part, items) => save(part, items, part >= old.length && items.length < limit.count),
  });

  for (const part of written.keys())
    if (!packed.some((shard) => shard.part === part)) draft.files.delete(series.nameOf(part));
  for (const { part, ids } of packed) {
    const kept = written.has(part) ? undefined : old.find((file) => file.part === part);
    const last = part === packed.length;
    // Only now is it known which HTML page is the last, and so has no link to a next one.
    if (kind === "html" && (written.get(part) ?? part === old.length) !== last) {
      await save(part, await render(draft, series, Array.from(ids)), last);
    } else if (kept) await keepFile(draft, kept);
  }
  if (kind === "news") {
    for (const until of articles(packed).map(newsUntil)) draft.newsUntil = Math.min(draft.newsUntil ?? until, until);
  }
}
