import { createHash } from "node:crypto";
import { posix } from "node:path";
import ssh2, { type Client, type FileEntryWithStats, type SFTPWrapper, type Stats } from "ssh2";
import { MINUTE, SECOND } from "../../base/clock";
import { AppError, errorCode, isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import type { FolderEntry } from "../../files/output-folder";
import { networkError } from "../../http/failures";
import type { MethodOf, Secret } from "../method";
import { connectToAllowed, loginError, pathError, permissionError, timeoutError } from "./remote";
import type { Target, TargetAccess } from "./target";

const { NO_SUCH_FILE, PERMISSION_DENIED, FAILURE } = ssh2.utils.sftp.STATUS_CODE;
const LONGEST_STEP = 10 * MINUTE;

/** As `ssh-keygen -l` prints it. */
function fingerprint(key: Buffer): string {
  return `SHA256:${createHash("sha256").update(key).digest("base64").replace(/=+$/, "")}`;
}

function checkPrivateKey({ privateKey, password }: Secret): void {
  const parsed = ssh2.utils.parseKey(privateKey, password || undefined);
  if (!(parsed instanceof Error) && parsed?.isPrivateKey()) return;
  throw new AppError("target-login", {
    message: "The private key cannot be read.",
    remedy:
      "Paste the whole private key, with its BEGIN and END lines. If it has a passphrase, enter that as the password.",
  });
}

function logIn(address: string, method: MethodOf<"sftp">, access: TargetAccess): Promise<[Client, hostKey: string]> {
  const { host, port, user } = method;
  const { password, privateKey } = access.secret;
  const client = new ssh2.Client();
  access.signal.addEventListener("abort", () => client.destroy());
  let shown = "";
  const isTrusted = (): boolean => access.hostKey === null || shown === access.hostKey;

  function explain(error: Error & { level?: string }): AppError {
    if (shown && !isTrusted()) {
      return new AppError("host-key-changed", {
        message: `${host} shows another key than before (${shown}), so Mapwright did not log in.`,
        remedy: "Ask whoever runs the server whether its key changed. If it did, choose “Forget the server's key”.",
      });
    }
    if (error.level === "client-authentication") return loginError(host, user, "user name, and the password or key");
    if (error.level === "client-timeout") return timeoutError(`${host}:${port}`);
    return networkError(error, `${host}:${port}`);
  }

  return new Promise((resolve, reject) => {
    client
      .on("ready", () => resolve([client.setNoDelay(true), shown]))
      .on("error", (error) => {
        client.destroy();
        reject(explain(error));
      })
      .on("close", () => reject(explain(new Error("The server closed the connection."))))
      // Many servers ask for the password this way alone.
      .on("keyboard-interactive", (_name, _instructions, _language, prompts, answer) =>
        answer(prompts.map(() => password)),
      )
      .connect({
        host: address,
        port,
        username: user,
        ...(privateKey ? { privateKey, passphrase: password || undefined } : { password, tryKeyboard: true }),
        hostVerifier(key: Buffer) {
          shown = fingerprint(key);
          return isTrusted();
        },
        readyTimeout: LIMITS.requestTime,
        keepaliveInterval: 10 * SECOND,
      });
  });
}

function entryOf(stats: Stats): FolderEntry {
  return { bytes: stats.size, kind: stats.isFile() ? "file" : stats.isSymbolicLink() ? "link" : "other" };
}

export async function sftpTarget(method: MethodOf<"sftp">, access: TargetAccess): Promise<Target> {
  if (access.secret.privateKey) checkPrivateKey(access.secret);
  const { host } = method;
  const [client, hostKey] = await connectToAllowed(host, access, (address) => logIn(address, method, access));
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
      const lost = (): void => done(new Error("The connection was lost."));
      function done(error?: Error | null, value?: T): void {
        clearTimeout(timer);
        client.off("close", lost);
        if (!error) resolve(value as T);
        else if (!("code" in error) || errorCode(error)) reject(networkError(error, host));
        else if (error.code === NO_SUCH_FILE && action === "list") reject(pathError(place));
        else if (error.code === PERMISSION_DENIED || error.code === FAILURE) reject(permissionError(action, place));
        else reject(networkError(error, host));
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
