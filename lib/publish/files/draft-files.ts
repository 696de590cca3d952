import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { SECOND, wholeSeconds } from "../../base/clock";
import { hashBytes, store } from "../../files/store";
import { INDEXED_KINDS } from "../../sitemaps/kinds";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import type { Draft } from "../draft";
import { type FileRecord, inWritingOrder } from "../versions/versions";

interface NewFile extends Pick<FileRecord, "name" | "kind" | "count"> {
  text: string;
  series?: string;
  part?: number;
  used?: number;
  /** The list of its pages, for the next version to build on. */
  members?: Buffer;
}

function record(draft: Draft, file: FileRecord): void {
  sql(
    `INSERT OR REPLACE INTO VersionFile (versionId, name, kind, hash, bytes, count, changedAt, series, part, used, members)
     VALUES (@versionId, @name, @kind, @hash, @bytes, @count, @changedAt, @series, @part, @used, @members)`,
  ).run({ ...file, versionId: draft.id });
}

async function changeTime(draft: Draft, file: Omit<FileRecord, "changedAt">): Promise<number> {
  const live = draft.liveFiles.find(({ name }) => name === file.name);
  if (live?.hash === file.hash) return live.changedAt;
  // The index has whole seconds, and must show the change without naming a time that is still to come.
  if (INDEXED_KINDS.includes(file.kind) && live?.changedAt === wholeSeconds(Date.now())) {
    await sleep(SECOND - (Date.now() % SECOND) + 2);
  }
  return wholeSeconds(Date.now());
}

/** Takes a file of an earlier version into the draft as it is. */
export async function keepFile(draft: Draft, file: FileRecord): Promise<void> {
  draft.files.set(file.name, { ...file, changedAt: await changeTime(draft, file) });
}

export async function saveFile(draft: Draft, { text, members, ...facts }: NewFile): Promise<void> {
  draft.signal?.throwIfAborted();
  const body = facts.name.endsWith(".gz") ? await promisify(gzip)(text) : Buffer.from(text);
  const stored = { hash: hashBytes(body), bytes: body.length, members: members ? hashBytes(members) : null };
  const undated = { series: "", part: 1, used: 0, ...facts, ...stored };
  const file = { ...undated, changedAt: await changeTime(draft, undated) };
  draft.files.set(file.name, file);
  // The row comes first: the store is shared, and another site's pruning removes whatever no row names.
  await write(() => record(draft, file));
  await store(file.hash, body, `site-${draft.siteId}`);
  if (file.members && members) await store(file.members, members, `site-${draft.siteId}`);
}

export function draftFiles(draft: Draft): FileRecord[] {
  return inWritingOrder([...draft.files.values()]);
}

/** Call it inside `write`. */
export function recordFiles(draft: Draft): void {
  sql("DELETE FROM VersionFile WHERE versionId = ?").run(draft.id);
  for (const file of draft.files.values()) record(draft, file);
}

export function filesDiffer({ files, liveFiles }: Draft): boolean {
  return files.size !== liveFiles.length || liveFiles.some(({ name, hash }) => files.get(name)?.hash !== hash);
}
