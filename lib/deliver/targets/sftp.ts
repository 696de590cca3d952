import { posix } from "node:path";
import ssh2, { type FileEntryWithStats, type SFTPWrapper, type Stats } from "ssh2";
import { MINUTE } from "../../base/clock";
import { type AppError, isAppError } from "../../base/errors";
import type { FolderEntry } from "../../files/output-folder";
import type { MethodOf } from "../method";
import {
  connectionError,
  cutOffError,
  pathError,
  permissionError,
  refusalError,
  timeoutError,
  wordsOf,
} from "./remote";
import { logIn } from "./ssh-login";
import type { Target, TargetAccess } from "./target";

const { NO_SUCH_FILE, PERMISSION_DENIED, FAILURE, OP_UNSUPPORTED } = ssh2.utils.sftp.STATUS_CODE;
const LONGEST_STEP = 10 * MINUTE;
// ssh2 gives these errors no code.
const LOST = /^(No response from server|Not connected)$/;
const NO_SFTP = /^Unable to start subsystem|^Received exit code \d+ while establishing SFTP|^Packet length/;

function explain(error: Error, action: string, host: string, { place, secret }: TargetAccess): AppError {
  if (isAppError(error)) return error;
  const { code, message } = error as Error & { code?: unknown };
  const words = wordsOf(message, secret);
  if (LOST.test(message)) return cutOffError(host);
  if (NO_SFTP.test(message)) {
    const remedy = "Ask whoever runs the server to turn on SFTP for this login, with a shell that prints nothing.";
    return refusalError(`The login works, but ${host} does not start SFTP.${words}`, remedy);
  }
  if (code === NO_SUCH_FILE && action === "list") return pathError(place);
  if (code === PERMISSION_DENIED || code === FAILURE) return permissionError(action, place, words);
  if (code === OP_UNSUPPORTED) {
    return refusalError(`${host} has no way to ${action} ${place}.${words}`, "Choose another method of delivery.");
  }
  return connectionError(error, host, secret);
}

function entryOf(stats: Stats): FolderEntry {
  return { bytes: stats.size, kind: stats.isFile() ? "file" : stats.isSymbolicLink() ? "link" : "other" };
}

export async function sftpTarget(method: MethodOf<"sftp">, access: TargetAccess): Promise<Target> {
  const { host } = method;
  const [client, hostKey] = await logIn(method, access);
  const { place } = access;
  // SFTP knows no "~": a relative path starts in the home folder.
  const folder = method.path.replace(/^~\/?/, "") || ".";
  const at = (name: string): string => posix.join(folder, name);
  let closed = false;
  client.on("close", () => {
    closed = true;
  });

  /** ssh2 never answers a request that was made as the connection went, so each one watches for that itself. */
  function call<T = void>(
    action: string,
    start: (done: (error?: Error | null, value?: T) => void) => void,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => done(timeoutError(host)), LONGEST_STEP);
      const lost = (): void => done(cutOffError(host));
      function done(error?: Error | null, value?: T): void {
        clearTimeout(timer);
        client.off("close", lost);
        if (error) reject(explain(error, action, host, access));
        else resolve(value as T);
      }
      client.on("close", lost);
      try {
        if (closed) lost();
        else start(done);
      } catch (error) {
        done(error as Error);
      }
    });
  }

  let sftp: SFTPWrapper;
  try {
    if (access.hostKey === null) await access.pinHostKey(hostKey);
    sftp = await call<SFTPWrapper>("use SFTP at", (done) => client.sftp(done));
  } catch (error) {
    client.destroy();
    throw error;
  }
  // A broken channel fails the request that is waiting on it.
  sftp.on("error", () => client.destroy());
  const remove = (name: string): Promise<void> => call(`remove ${name} from`, (done) => sftp.unlink(at(name), done));

  async function putInPlace(draft: string, name: string): Promise<void> {
    const action = `replace ${name} in`;
    const rename = (from: string, to: string): Promise<void> =>
      call(action, (done) => sftp.rename(at(from), at(to), done));
    let atomic = true;
    await call(action, (done) => {
      try {
        sftp.ext_openssh_rename(at(draft), at(name), done);
      } catch {
        atomic = false;
        done();
      }
    });
    if (atomic) return;
    // Without OpenSSH's extension, a rename may refuse to overwrite.
    await rename(draft, name).catch(async (error: unknown) => {
      if (!isAppError(error, "target-permission")) throw error;
      await remove(name);
      await rename(draft, name);
    });
  }

  return {
    place,
    async list() {
      const entries = await call<FileEntryWithStats[]>("list", (done) => sftp.readdir(folder, done));
      return new Map(entries.map(({ filename, attrs }) => [filename, entryOf(attrs)]));
    },
    read: (name) => call<Buffer>(`read ${name} in`, (done) => sftp.readFile(at(name), done)),
    async stage({ name, read }) {
      const [draft, body] = [access.newDraftName(), read()];
      await call("write to", (done) => sftp.writeFile(at(draft), body, { mode: 0o644 }, done));
      // The login's umask may hide the file from the web server. Servers that keep no modes refuse this, harmlessly.
      await call("write to", (done) => sftp.chmod(at(draft), 0o644, () => done()));
      return () => putInPlace(draft, name);
    },
    remove,
    close: async () => void client.end(),
  };
}
