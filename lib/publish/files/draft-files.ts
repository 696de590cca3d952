import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import { isFuture, SECOND, wholeSeconds } from "../../base/clock";
import { hashBytes, readStored, store } from "../../files/store";
import { INDEXED_KINDS } from "../../sitemaps/kinds";
import { withoutStylesheet, withStylesheet } from "../../sitemaps/stylesheet";
import { type FileRecord, saveVersionFile } from "../../store/publish/files";
import { write } from "../../store/transaction";
import type { Draft } from "../draft";
import { inWritingOrder } from "../versions/versions";
import { needsRestyling, stylesheetFor } from "./styling";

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
  if (live?.contentHash === file.contentHash && !isFuture(live.changedAt)) return live.changedAt;
  // A file keeps the time that its preview gave it, so that the index is published as shown, unless that would move it back.
  const previewed = draft.previewedFiles.find(
    ({ name, contentHash }) => name === file.name && contentHash === file.contentHash,
  );
  const { changedAt: shownAt = 0 } = previewed ?? {};
  if (shownAt > (live?.changedAt ?? 0) && shownAt <= Date.now()) return shownAt;
  // The index has whole seconds, and must show the change without naming a time that is still to come.
  if (INDEXED_KINDS.includes(file.kind) && live?.changedAt === wholeSeconds(Date.now())) {
    await sleep(SECOND - (Date.now() % SECOND) + 2);
  }
  return wholeSeconds(Date.now());
}

export function fileBytes({ name, hash }: Pick<FileRecord, "name" | "hash">): Buffer {
  return name.endsWith(".gz") ? gunzipSync(readStored(hash)) : readStored(hash);
}

/** Takes a file of an earlier version into the draft with the same content. */
export async function keepFile(draft: Draft, file: FileRecord): Promise<void> {
  if (!needsRestyling(file, draft.styled)) {
    draft.files.set(file.name, { ...file, changedAt: await changeTime(draft, file) });
    return;
  }
  const { name, kind, count, series, part, used } = file;
  const text = withoutStylesheet(fileBytes(file).toString());
  const members = file.members ? readStored(file.members) : undefined;
  await saveFile(draft, { name, kind, count, series, part, used, text, members });
}

/** `text` has no stylesheet. */
export async function saveFile(draft: Draft, { text, members, ...given }: NewFile): Promise<void> {
  draft.signal?.throwIfAborted();
  const facts = { series: "", part: 1, used: 0, ...given };
  const encode = async (text: string): Promise<Buffer> =>
    facts.name.endsWith(".gz") ? promisify(gzip)(text) : Buffer.from(text);
  const stylesheet = stylesheetFor(facts, draft.styled);
  const [content, styled] = await Promise.all([encode(text), stylesheet && encode(withStylesheet(text, stylesheet))]);
  const body = styled || content;
  const contentHash = hashBytes(content);
  const hashes = {
    contentHash,
    hash: styled ? hashBytes(styled) : contentHash,
    members: members ? hashBytes(members) : null,
  };
  const undated = { ...facts, ...hashes, bytes: body.length };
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
