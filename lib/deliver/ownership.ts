import zlib from "node:zlib";
import { KIB } from "../base/limits";
import { GENERATOR_MARK } from "../base/version";
import { hashBytes } from "../files/store";
import { INDEXED_KINDS } from "../sitemaps/kinds";

/** Lies beside the files, because text files can carry no generator mark. */
export const RECORD_NAME = ".mapwright-files";

const RECORD_HEADING = "# Mapwright knows its own files in this folder by these fingerprints.";
const MARKED = "marked";

/** Names are hashed, because the record may be served, and the IndexNow key is a file's name. */
function recordLine({ name, hash }: { name: string; hash: string }): string {
  return `${hashBytes(name)} ${name.endsWith(".txt") ? hash : MARKED}`;
}

/** The files that Mapwright wrote to one folder. */
export interface FolderRecord {
  names(name: string): boolean;
  holds(name: string, hash: string): boolean;
  /** The record's text with these files added. */
  with(files: { name: string; hash: string }[]): string;
}

export function parseRecord(text: string): FolderRecord {
  const lines = new Set(text.split(/\r?\n/).filter((line) => /^[0-9a-f]{64} \w+$/.test(line)));
  const names = new Set([...lines].map((line) => line.split(" ")[0]));
  return {
    names: (name) => names.has(hashBytes(name)),
    holds: (name, hash) => lines.has(`${hashBytes(name)} ${hash}`),
    with: (files) => [RECORD_HEADING, ...[...new Set([...lines, ...files.map(recordLine)])].sort(), ""].join("\n"),
  };
}

export function isGzip(body: Buffer): boolean {
  return body[0] === 0x1f && body[1] === 0x8b;
}

/** Whether a file, packed or not, opens with Mapwright's mark. One that quotes it further down does not. */
export function hasGeneratorMark(body: Buffer): boolean {
  try {
    const start = body.subarray(0, KIB);
    const text = isGzip(body) ? zlib.gunzipSync(start, { finishFlush: zlib.constants.Z_SYNC_FLUSH }) : start;
    return text.subarray(0, KIB).includes(GENERATOR_MARK);
  } catch {
    return false;
  }
}

/** Whether `found` is `original` cut short, run on or wiped, rather than another file altogether. */
export function isDamagedCopy(found: Buffer, original: Buffer): boolean {
  const shared = Math.min(found.length, original.length);
  return found.subarray(0, shared).equals(original.subarray(0, shared)) || found.every((byte) => byte === 0);
}

const NUMBERED = /^(.+)-\d+\.(xml|txt|html)(?:\.gz)?$/;

/** Tells the numbered files that a larger publication with the same stems would have had. */
export function siblingTest(names: string[]): (name: string) => boolean {
  const series = new Set(
    names.map((name) => name.replace(NUMBERED, "$1-N.$2").replace(/(?<!-N)\.(txt|html)$/, "-N.$1")),
  );
  for (const kind of INDEXED_KINDS) series.add(`sitemap-${kind}-N.xml`);
  return (name) => NUMBERED.test(name) && series.has(name.replace(NUMBERED, "$1-N.$2"));
}
