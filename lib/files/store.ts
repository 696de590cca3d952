import { createHash } from "node:crypto";
import fs from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { Readable } from "node:stream";
import { dataFolder } from "../base/folders";

const HASH = /^[0-9a-f]{64}$/;

/** Where the published file with this SHA-256 lies. */
export function storedPath(hash: string): string {
  return dataFolder("files", hash);
}

/** SHA-256, in hex. Text counts as its UTF-8 bytes. */
export function hashBytes(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

export function readStored(hash: string): Buffer {
  return fs.readFileSync(/*turbopackIgnore: true*/ storedPath(hash));
}

export function isStored(hash: string): boolean {
  return fs.existsSync(/*turbopackIgnore: true*/ storedPath(hash));
}

/** Whole or not at all. A writer reuses one temporary name, so what a killed one left is gone after its next write. */
export async function store(hash: string, bytes: Uint8Array, writer: string): Promise<void> {
  const target = storedPath(hash);
  if (fs.statSync(/*turbopackIgnore: true*/ target, { throwIfNoEntry: false })?.size === bytes.length) return;
  const temporary = dataFolder("files", `${writer}.tmp`);
  fs.mkdirSync(dataFolder("files"), { recursive: true, mode: 0o700 });
  try {
    const file = await open(/*turbopackIgnore: true*/ temporary, "w");
    try {
      await file.writeFile(bytes);
      await file.datasync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

export function storedHashes(): string[] {
  const folder = dataFolder("files");
  if (!fs.existsSync(/*turbopackIgnore: true*/ folder)) return [];
  return fs.readdirSync(/*turbopackIgnore: true*/ folder).filter((name) => HASH.test(name));
}

export function removeStored(hash: string): void {
  fs.rmSync(storedPath(hash), { force: true });
}

/** Opened at once, so that a file that is gone fails here and one pruned meanwhile is still sent whole. */
export function streamStored(hash: string): ReadableStream<Uint8Array> {
  const fd = fs.openSync(/*turbopackIgnore: true*/ storedPath(hash), "r");
  return Readable.toWeb(fs.createReadStream("", { fd })) as ReadableStream<Uint8Array>;
}
