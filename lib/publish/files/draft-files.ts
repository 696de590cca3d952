import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { isFuture, SECOND, wholeSeconds } from "../../base/clock";
import { hashBytes, store } from "../../files/store";
import { INDEXED_KINDS } from "../../sitemaps/kinds";
import { type FileRecord, saveVersionFile } from "../../store/publish/files";
import { write } from "../../store/transaction";
import type { Draft } from "../draft";
import { inWritingOrder } from "../versions/versions";

interface NewFile extends Pick<FileRecord, "name" | "kind" | "count"> {
  text: string;
  series?: string;
  part?: number;
  used?: number;
  /** The list of its pages, for the next version to build on. */
  members?: Buffer;
}

async function changeTime(draft: Draft, file: Omit<FileRecord, "changedAt">): Promise<number> {
  const live = draft.liveFiles.find(({ name }) => name === file.name);
  if (live?.hash === file.hash && !isFuture(live.changedAt)) return live.changedAt;
  // A file keeps the time that its preview gave it, so that the index is published as shown, unless that would move it back.
  const previewed = draft.previewedFiles.find(({ name, hash }) => name === file.name && hash === file.hash);
  const { changedAt: shownAt = 0 } = previewed ?? {};
  if (shownAt > (live?.changedAt ?? 0) && shownAt <= Date.now()) return shownAt;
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
  // Record the file before writing it: all sites share one folder, and pruning removes any file that is not recorded.
  await write(() => saveVersionFile(draft.id, file));
  await store(file.hash, body, `site-${draft.siteId}`);
  if (file.members && members) await store(file.members, members, `site-${draft.siteId}`);
}

export function draftFiles(draft: Draft): FileRecord[] {
  return inWritingOrder([...draft.files.values()]);
}

export function filesDiffer({ files, liveFiles }: Draft): boolean {
  return files.size !== liveFiles.length || liveFiles.some(({ name, hash }) => files.get(name)?.hash !== hash);
}
