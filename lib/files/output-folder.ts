import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../base/errors";

export interface FolderEntry {
  bytes: number;
  kind: "file" | "link" | "other";
}

/** A folder outside the data folder, whose changes can all be taken back until it is closed. */
export interface OutputFolder {
  list(): Map<string, FolderEntry>;
  read(name: string): Buffer;
  /** Writes a draft, and returns the step that puts it in place. */
  stage(name: string, body: Buffer): () => void;
  remove(name: string): void;
  rollBack(): void;
  close(): void;
}

function describeEntry(file: string): FolderEntry | undefined {
  const own = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!own) return undefined;
  if (!own.isSymbolicLink()) return { bytes: own.size, kind: own.isFile() ? "file" : "other" };
  const linked = fs.existsSync(file) ? fs.statSync(file) : undefined;
  return { bytes: linked?.size ?? 0, kind: linked?.isFile() ? "link" : "other" };
}

export function openOutputFolder(folder: string, options: { create: boolean; newDraftName(): string }): OutputFolder {
  const at = (name: string): string => path.join(/*turbopackIgnore: true*/ folder, name);
  const undoSteps: (() => void)[] = [];
  const drafts: string[] = [];
  let firstCreated: string | undefined;

  function newDraft(): string {
    const draft = at(options.newDraftName());
    drafts.push(draft);
    return draft;
  }

  function keepForUndo(file: string): () => void {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return () => fs.rmSync(file, { force: true });
    const copy = newDraft();
    try {
      fs.linkSync(file, copy);
    } catch {
      // Some file systems have no hard links, and Linux refuses one to another user's file.
      fs.cpSync(file, copy, { preserveTimestamps: true, verbatimSymlinks: true });
    }
    return () => fs.renameSync(copy, file);
  }

  function change(name: string, act: (file: string) => void): void {
    const undo = keepForUndo(at(name));
    act(at(name));
    undoSteps.push(undo);
  }

  function close(): void {
    for (const draft of drafts.splice(0)) if (fs.lstatSync(draft, { throwIfNoEntry: false })) fs.rmSync(draft);
  }

  return {
    list() {
      const entries = new Map<string, FolderEntry>();
      try {
        for (const name of fs.readdirSync(folder)) {
          const entry = describeEntry(at(name));
          if (entry) entries.set(name, entry);
        }
      } catch (error) {
        if (errorCode(error) !== "ENOENT" || !options.create) throw error;
      }
      return entries;
    },
    read: (name) => fs.readFileSync(at(name)),
    stage(name, body) {
      if (options.create) firstCreated ??= fs.mkdirSync(folder, { recursive: true });
      const draft = newDraft();
      fs.writeFileSync(draft, body, { flag: "wx", flush: true });
      // The web server could read the old file, whatever this process's umask.
      const old = fs.lstatSync(at(name), { throwIfNoEntry: false });
      if (old?.isFile()) fs.chmodSync(draft, old.mode & 0o666);
      return () => change(name, (file) => fs.renameSync(draft, file));
    },
    remove: (name) => change(name, (file) => fs.rmSync(file)),
    rollBack() {
      for (const undo of undoSteps.splice(0).reverse()) undo();
      close();
      for (let made = folder; firstCreated && made.startsWith(firstCreated); made = path.dirname(made)) {
        fs.rmdirSync(made);
      }
    },
    close,
  };
}

/** The absolute path with links resolved, as far as it exists. */
export function realFolder(folder: string): string {
  const absolute = path.resolve(/*turbopackIgnore: true*/ folder);
  if (fs.existsSync(absolute)) return fs.realpathSync(absolute);
  const { dir, base } = path.parse(absolute);
  return base ? path.join(/*turbopackIgnore: true*/ realFolder(dir), base) : absolute;
}
