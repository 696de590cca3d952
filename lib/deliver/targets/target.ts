import { MIB } from "../../base/limits";
import type { FolderEntry } from "../../files/output-folder";
import type { Secret } from "../method";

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
  /** It is a path on this machine, which was checked for the data folder when it was opened. */
  readonly isLocal?: boolean;
  list(): Promise<Map<string, FolderEntry>>;
  read(name: string): Promise<Buffer>;
  /** Sends a file under its draft name, and returns the step that puts it in place. */
  stage(upload: Upload): Promise<() => Promise<void>>;
  remove(name: string): Promise<void>;
  /** Undoes what it can after a failure. */
  abandon?(): Promise<void>;
  close(): Promise<void>;
}

export interface TargetOptions {
  /** When it fires, a connection is dropped at once, with whatever is being sent. */
  signal: AbortSignal;
  newDraftName(): string;
}

/** What an adapter needs in order to reach a server. */
export interface TargetAccess extends TargetOptions {
  /** The folder, as a message names it. */
  place: string;
  secret: Secret;
  allowPrivate: boolean;
  /** The pinned fingerprint of the server's key, or null at first use. */
  hostKey: string | null;
  pinHostKey(hostKey: string): Promise<void>;
}
