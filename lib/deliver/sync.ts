import { AppError } from "../base/errors";
import { log } from "../base/log";
import type { FolderEntry } from "../files/output-folder";
import { hashBytes, readStored } from "../files/store";
import type { PublishedFile } from "../publish/versions/versions";
import { type FolderRecord, hasGeneratorMark, isDamagedCopy, parseRecord, RECORD_NAME, siblingTest } from "./ownership";
import { isDraftName, LARGEST_FILE, type Target, type Upload } from "./targets/target";

export type OutgoingFile = Pick<PublishedFile, "name" | "hash" | "contentType">;

export interface SyncOptions {
  /** Hashes of files that this site has published. */
  knownHashes?: { has(hash: string): boolean };
  /** Gets the files in the way that Mapwright did not write, before anything is touched. Throw to leave them be. */
  onForeign(names: string[]): Promise<void>;
  signal?: AbortSignal;
}

export interface SyncResult {
  written: string[];
  removed: string[];
}

interface Plan {
  write: OutgoingFile[];
  stale: string[];
  foreign: string[];
}

export function foreignFilesError(names: string[], place: string, remedy: string): AppError {
  const [is, it] = names.length === 1 ? ["is", "it"] : ["are", "them"];
  const message = `${names.join(", ")} ${is} already in ${place}, and Mapwright did not write ${it}.`;
  return new AppError("foreign-file", { message, remedy });
}

async function plan(
  target: Target,
  entries: Map<string, FolderEntry>,
  files: OutgoingFile[],
  record: FolderRecord,
  { knownHashes, signal }: SyncOptions,
): Promise<Plan> {
  const isOwn = (name: string, body: Buffer, hash: string): boolean =>
    hasGeneratorMark(body) || record.holds(name, hash) || Boolean(knownHashes?.has(hash));
  const found: Plan = { write: [], stale: [], foreign: [] };

  for (const file of files) {
    signal?.throwIfAborted();
    const { name } = file;
    const entry = entries.get(name);
    if (entry && (entry.kind === "other" || entry.bytes > LARGEST_FILE)) {
      const message = `${name} in ${target.place} is a folder, or something else that Mapwright cannot replace.`;
      throw new AppError("in-the-way", { message, remedy: "Move it away, or give Mapwright's file another name." });
    }
    if (entry) {
      const body = await target.read(name);
      const hash = hashBytes(body);
      if (hash === file.hash) continue;
      const own = isOwn(name, body, hash) || (record.names(name) && isDamagedCopy(body, readStored(file.hash)));
      if (!own || entry.kind === "link") found.foreign.push(name);
    }
    found.write.push(file);
  }

  const wanted = new Set(files.map(({ name }) => name));
  const isSibling = siblingTest([...wanted]);
  for (const [name, { kind, bytes }] of entries) {
    // The mark alone is not enough here: somebody's sitemap-backup.xml has it too.
    if (wanted.has(name) || kind !== "file" || bytes > LARGEST_FILE) continue;
    if (!record.names(name) && !isSibling(name)) continue;
    const body = await target.read(name);
    if (isOwn(name, body, hashBytes(body))) found.stale.push(name);
  }
  return found;
}

function recordUpload(text: string): Upload {
  return { name: RECORD_NAME, contentType: "text/plain; charset=utf-8", read: () => Buffer.from(text) };
}

/** Makes a target hold `files`, which come children before the index, and no other file of Mapwright's. */
export async function sync(target: Target, files: OutgoingFile[], options: SyncOptions): Promise<SyncResult> {
  const entries = await target.list();
  const before = entries.has(RECORD_NAME) ? (await target.read(RECORD_NAME)).toString() : "";
  const record = parseRecord(before);
  const { write, stale, foreign } = await plan(target, entries, files, record, options);
  if (foreign.length > 0) await options.onForeign(foreign);

  // Until the end the record holds the old files and the new, so a delivery cut short disowns neither.
  const meanwhile = record.with(files);
  const after = parseRecord("").with(files);
  const uploads = write.map((file): Upload => ({ ...file, read: () => readStored(file.hash) }));
  if (meanwhile !== before) uploads.unshift(recordUpload(meanwhile));
  try {
    for (const name of entries.keys()) if (isDraftName(name)) await target.remove(name);
    const steps: (() => Promise<void>)[] = [];
    for (const upload of uploads) {
      options.signal?.throwIfAborted();
      steps.push(await target.stage(upload));
    }
    steps.push(...stale.map((name) => () => target.remove(name)));
    if (after !== meanwhile) steps.push(await target.stage(recordUpload(after)));
    for (const step of steps) await step();
  } catch (error) {
    await target.abandon?.().catch((cause: unknown) => log.warn("delivery.not-undone", { error: cause }));
    throw error;
  }
  return { written: write.map(({ name }) => name), removed: stale };
}
