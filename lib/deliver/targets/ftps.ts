import type { X509Certificate } from "node:crypto";
import { isIP } from "node:net";
import { Readable, Writable } from "node:stream";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { Client, type FileInfo, FTPError } from "basic-ftp";
import { SECOND } from "../../base/clock";
import { AppError, errorCode, isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { shorten } from "../../base/words";
import type { FolderEntry } from "../../files/output-folder";
import { networkError } from "../../http/failures";
import type { MethodOf } from "../method";
import { connectToAllowed, loginError, pathError, permissionError, timeoutError } from "./remote";
import { LARGEST_FILE, type Target, type TargetAccess } from "./target";

type Ftps = MethodOf<"ftps">;

/** `refusal` is what a permanent (5xx) reply means at this step. */
function explain(error: unknown, { host, port }: Ftps, refusal: AppError): AppError {
  if (error instanceof FTPError) {
    if (error.code >= 500) return refusal;
    const message = `${host} could not go on: “${shorten(error.message, 200)}”.`;
    const remedy = "If it happens again, ask whoever runs the server whether its passive ports are open.";
    return new AppError("target-busy", { message, remedy });
  }
  // basic-ftp gives its timeouts no code.
  const late = error instanceof Error && !errorCode(error) && /timeout/i.test(error.message);
  return late ? timeoutError(`${host}:${port}`) : networkError(error, `${host}:${port}`);
}

function noTlsError({ host, port }: Ftps): AppError {
  return new AppError("target-no-tls", {
    message: `${host}:${port} does not offer FTP with this kind of encryption, and Mapwright sends no password without it.`,
    remedy: "Check the port and “Implicit TLS” (port 990 uses it, port 21 does not), or use SFTP.",
  });
}

/** A server that refuses a transfer may reset its data connection first, and basic-ftp would hang up before the reason. */
function delayHangUp({ ftp }: Client): void {
  const hangUp = ftp.closeWithError.bind(ftp);
  ftp.closeWithError = (error) => {
    if (error.message.includes("data socket")) setTimeout(hangUp, SECOND, error).unref();
    else hangUp(error);
  };
}

/** Data connections go to the control connection's address too, whatever the server asks for. */
async function connect(address: string, method: Ftps, trust: ConnectionOptions, signal: AbortSignal): Promise<Client> {
  signal.throwIfAborted();
  const client = new Client(LIMITS.requestTime, { allowSeparateTransferHost: false });
  delayHangUp(client);
  signal.addEventListener("abort", () => client.close());
  const name = method.host.replace(/^\[|\]$/g, "");
  const tls = { ...trust, host: address, servername: isIP(name) ? undefined : name };
  try {
    if (method.implicitTls) {
      await client.connectImplicitTLS(address, method.port, tls);
    } else {
      await client.connect(address, method.port);
      await client.useTLS(tls);
    }
    return client;
  } catch (error) {
    client.close();
    throw /^(ERR_SSL_|EPROTO$)/.test(errorCode(error) ?? "")
      ? noTlsError(method)
      : explain(error, method, noTlsError(method));
  }
}

async function certificateAt(address: string, method: Ftps, signal: AbortSignal): Promise<X509Certificate | undefined> {
  // Only to look: nothing is sent over this connection.
  const client = await connect(address, method, { rejectUnauthorized: false }, signal);
  const certificate = (client.ftp.socket as TLSSocket).getPeerX509Certificate();
  client.close();
  return certificate;
}

/** Shared hosts often have a certificate of their own making, which an editor can trust by its fingerprint. */
async function connectTrusted(address: string, method: Ftps, signal: AbortSignal): Promise<Client> {
  try {
    return await connect(address, method, {}, signal);
  } catch (error) {
    const shown = isAppError(error, "bad-certificate") && (await certificateAt(address, method, signal));
    if (!shown) throw error;
    if (shown.fingerprint256 === method.certificate) {
      const trust = { ca: shown.toString(), allowPartialTrustChain: true, checkServerIdentity: () => undefined };
      return connect(address, method, trust, signal);
    }
    throw new AppError("bad-certificate", {
      message: `${method.host} has a certificate that no authority vouches for under that name. Its fingerprint is ${shown.fingerprint256}.`,
      remedy: "If whoever runs the server confirms it, paste it into “Trusted certificate”.",
    });
  }
}

function entryOf({ size, isFile, isSymbolicLink }: FileInfo): FolderEntry {
  return { bytes: size, kind: isFile ? "file" : isSymbolicLink ? "link" : "other" };
}

export async function ftpsTarget(method: Ftps, access: TargetAccess): Promise<Target> {
  const { host, user, path } = method;
  const client = await connectToAllowed(host, access, (address) => connectTrusted(address, method, access.signal));
  const { place } = access;

  async function attempt<T>(refusal: AppError | string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw explain(error, method, typeof refusal === "string" ? permissionError(refusal, place) : refusal);
    }
  }
  const remove = (name: string): Promise<void> =>
    attempt(`remove ${name} from`, async () => void (await client.remove(name)));

  try {
    await attempt(loginError(host, user, "user name and password"), () => client.login(user, access.secret.password));
    await attempt(noTlsError(method), () => client.useDefaultSettings());
    if (path) await attempt(pathError(place), () => client.cd(path));
  } catch (error) {
    client.close();
    throw error;
  }

  async function putInPlace(draft: string, name: string): Promise<void> {
    const rename = (from: string, to: string): Promise<unknown> =>
      attempt(`replace ${name} in`, () => client.rename(from, to));
    await rename(draft, name).catch(async (error: unknown) => {
      if (!isAppError(error, "target-permission")) throw error;
      // Windows servers refuse to rename over a file. Moving the old one aside first shows that renaming is allowed.
      const aside = access.newDraftName();
      await rename(name, aside);
      await rename(draft, name);
      await remove(aside);
    });
  }

  return {
    place,
    list: () => attempt("list", async () => new Map((await client.list()).map((file) => [file.name, entryOf(file)]))),
    async read(name) {
      const chunks: Buffer[] = [];
      let bytes = 0;
      const sink = new Writable({
        write(chunk: Buffer, _encoding, done) {
          chunks.push(chunk);
          bytes += chunk.length;
          done(bytes > LARGEST_FILE ? new Error(`${name} is larger than its listing said.`) : null);
        },
      });
      await attempt(`read ${name} in`, () => client.downloadTo(sink, name));
      return Buffer.concat(chunks);
    },
    async stage({ name, read }) {
      const [draft, body] = [access.newDraftName(), read()];
      await attempt("write to", () => client.uploadFrom(Readable.from(body), draft));
      // The login's umask may hide the file from the web server.
      await attempt("write to", () => client.sendIgnoringError(`SITE CHMOD 644 ${draft}`));
      return () => putInPlace(draft, name);
    },
    remove,
    close: async () => client.close(),
  };
}
