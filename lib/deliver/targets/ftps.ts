import type { X509Certificate } from "node:crypto";
import { isIP } from "node:net";
import { Readable, Writable } from "node:stream";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { Client, type FileInfo, FTPError } from "basic-ftp";
import { MINUTE, SECOND } from "../../base/clock";
import { AppError, errorCode, isAppError } from "../../base/errors";
import { KIB, LIMITS } from "../../base/limits";
import type { FolderEntry } from "../../files/output-folder";
import type { MethodOf, Secret } from "../method";
import {
  connectionError,
  connectToAllowed,
  cutOffError,
  loginError,
  pathError,
  permissionError,
  refusalError,
  timeoutError,
  wordsOf,
} from "./remote";
import { LARGEST_FILE, type Target, type TargetAccess } from "./target";

type Ftps = MethodOf<"ftps">;

/** What a permanent (5xx) reply means at one step, given the server's words. */
type Refusal = (words: string) => AppError;

const CHUNK_BYTES = 16 * KIB;
/** The system's buffers take megabytes at once, and on a slow link nothing seems to move while they drain. */
const UPLOAD_SILENCE = 5 * MINUTE;
const OPEN_PASSIVE_PORTS = "Ask whoever runs the server whether passive mode is on, and its ports are open.";
/** ProFTPD says this with 530, the code of a wrong password. */
const FULL = /(too many|maximum number of)( \w+)? (clients|connections|hosts|sessions|users)/i;

function explainReply({ code, message }: FTPError, { host }: Ftps, secret: Secret, refusal: Refusal): AppError {
  const words = wordsOf(message, secret);
  if (code >= 500 && !FULL.test(message)) return refusal(words);
  const remedy = `Try again later.${code === 425 ? ` ${OPEN_PASSIVE_PORTS}` : ""}`;
  return new AppError("target-busy", { message: `${host} cannot go on for now.${words}`, remedy });
}

function explain(error: unknown, method: Ftps, secret: Secret, refusal: Refusal): AppError {
  if (error instanceof FTPError) return explainReply(error, method, secret, refusal);
  const server = `${method.host}:${method.port}`;
  // basic-ftp's own errors have no code, only these words.
  const message = error instanceof Error && !errorCode(error) ? error.message : "";
  if (/Server sent FIN|Server closed connection|Socket closed/.test(message)) return cutOffError(server);
  const [, passive] =
    /transfer strategies work\. Last error response was '(?:\w*Error: )?(.*)'\.$/s.exec(message) ?? [];
  if (passive !== undefined) {
    const problem = `${method.host} opens no passive connection for the files.${wordsOf(passive, secret)}`;
    if (passive.startsWith("5")) return refusalError(problem, OPEN_PASSIVE_PORTS);
    return new AppError("target-busy", { message: problem, remedy: `Try again later. ${OPEN_PASSIVE_PORTS}` });
  }
  return /timeout/i.test(message) ? timeoutError(server) : connectionError(error, server, secret);
}

function noTlsError({ host, port }: Ftps, words = ""): AppError {
  return new AppError("target-no-tls", {
    message: `${host}:${port} does not offer FTP with this kind of encryption, and Mapwright sends no password without it.${words}`,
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

/**
 * Data connections go to the address that was checked, whichever the server names: behind NAT it names one that cannot
 * be reached. basic-ftp would either follow that or refuse it.
 */
function ignorePassiveAddress({ ftp }: Client, address: string): void {
  const request = ftp.request.bind(ftp);
  ftp.request = async (command) => {
    const reply = await request(command);
    if (command !== "PASV") return reply;
    return { ...reply, message: reply.message.replace(/\b(\d{1,3},){4}/, `${address.replaceAll(".", ",")},`) };
  };
}

function* chunksOf(body: Buffer): Generator<Buffer> {
  for (let at = 0; at < body.length; at += CHUNK_BYTES) yield body.subarray(at, at + CHUNK_BYTES);
}

/** In chunks, because basic-ftp sees progress only when it is handed more. */
async function upload(client: Client, body: Buffer, name: string): Promise<void> {
  const limits: { timeout: number } = client.ftp;
  limits.timeout = UPLOAD_SILENCE;
  try {
    await client.uploadFrom(Readable.from(chunksOf(body)), name);
  } finally {
    limits.timeout = LIMITS.requestTime;
  }
}

async function connect(
  address: string,
  method: Ftps,
  trust: ConnectionOptions,
  { signal, secret }: TargetAccess,
): Promise<Client> {
  signal.throwIfAborted();
  const client = new Client(LIMITS.requestTime, { allowSeparateTransferHost: false });
  delayHangUp(client);
  ignorePassiveAddress(client, address);
  signal.addEventListener("abort", () => client.close());
  const name = method.host.replace(/^\[|\]$/g, "");
  const tls = { ...trust, host: address, servername: isIP(name) ? undefined : name };
  let refusal: Refusal = (words) =>
    refusalError(`${method.host} turned Mapwright away.${words}`, "Ask whoever runs the server.");
  try {
    if (method.implicitTls) {
      await client.connectImplicitTLS(address, method.port, tls);
    } else {
      await client.connect(address, method.port);
      refusal = (words) => noTlsError(method, words);
      await client.useTLS(tls);
    }
    return client;
  } catch (error) {
    client.close();
    throw /^(ERR_SSL_|EPROTO$)/.test(errorCode(error) ?? "")
      ? noTlsError(method)
      : explain(error, method, secret, refusal);
  }
}

async function certificateAt(
  address: string,
  method: Ftps,
  access: TargetAccess,
): Promise<X509Certificate | undefined> {
  // Only to look: nothing is sent over this connection.
  const client = await connect(address, method, { rejectUnauthorized: false }, access);
  const certificate = (client.ftp.socket as TLSSocket).getPeerX509Certificate();
  client.close();
  return certificate;
}

/** Shared hosts often have a certificate of their own making, which an editor can trust by its fingerprint. */
async function connectTrusted(address: string, method: Ftps, access: TargetAccess): Promise<Client> {
  try {
    return await connect(address, method, {}, access);
  } catch (error) {
    const shown = isAppError(error, "bad-certificate") && (await certificateAt(address, method, access));
    if (!shown) throw error;
    if (shown.fingerprint256 === method.certificate) {
      const trust = { ca: shown.toString(), allowPartialTrustChain: true, checkServerIdentity: () => undefined };
      return connect(address, method, trust, access);
    }
    throw new AppError("bad-certificate", {
      message: `${method.host} has a certificate that no authority vouches for under that name. Its fingerprint is ${shown.fingerprint256}.`,
      remedy: "If whoever runs the server confirms it, paste it into “Trusted certificate”, under Advanced.",
    });
  }
}

function entryOf({ size, isFile, isSymbolicLink }: FileInfo): FolderEntry {
  return { bytes: size, kind: isFile ? "file" : isSymbolicLink ? "link" : "other" };
}

export async function ftpsTarget(method: Ftps, access: TargetAccess): Promise<Target> {
  const { host, user, path } = method;
  const client = await connectToAllowed(host, access, (address) => connectTrusted(address, method, access));
  const { place, secret } = access;

  async function attempt<T>(refusal: Refusal | string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw explain(
        error,
        method,
        secret,
        typeof refusal === "string" ? (words) => permissionError(refusal, place, words) : refusal,
      );
    }
  }
  const remove = (name: string): Promise<void> =>
    attempt(`remove ${name} from`, async () => void (await client.remove(name)));

  const wrongLogin: Refusal = (words) => loginError(host, user, "user name and password", words);
  const noTls: Refusal = (words) => noTlsError(method, words);
  const noFolder: Refusal = (words) => pathError(place, words);
  try {
    await attempt(wrongLogin, () => client.login(user, secret.password));
    await attempt(noTls, () => client.useDefaultSettings());
    if (path) await attempt(noFolder, () => client.cd(path));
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
      await attempt("write to", () => upload(client, body, draft));
      // The login's umask may hide the file from the web server.
      await attempt("write to", () => client.sendIgnoringError(`SITE CHMOD 644 ${draft}`));
      return () => putInPlace(draft, name);
    },
    remove,
    close: async () => client.close(),
  };
}
