import { MIB } from "../../base/limits";
import type { FolderEntry } from "../../files/output-folder";

/** No file of Mapwright's is this large, and none larger is read. */
export const LARGEST_FILE = 64 * MIB;

export interface Upload {
  name: string;
  contentType: string;
  read(): Buffer;
}

/** One open folder, here or elsewhere. Failures are AppErrors that name the host, login, path or permission. */
export interface Target {
  /** The folder, as a message names it. */
  readonly place: string;
  list(): Promise<Map<string, FolderEntry>>;
  read(name: string): Promise<Buffer>;
  /** Sends a file under its draft name, and returns the step that puts it in place. */
  stage(upload: Upload): Promise<() => Promise<void>>;
  remove(name: string): Promise<void>;
  /** Undoes what it can after a failure. */
  abandon?(): Promise<void>;
  close(): Promise<void>;
}

/** Where a file waits until it is whole. The number keeps the key file's name out of folder listings. */
export function draftName(serial: number): string {
  return `.mapwright-${serial}.part`;
}

export function isDraftName(name: string): boolean {
  return /^\.mapwright-\d+\.part$/.test(name);
}
