import { createHash } from "node:crypto";
import ssh2, { type Client, type ServerHostKeyAlgorithm } from "ssh2";
import { SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import type { MethodOf } from "../method";
import { usablePrivateKey } from "./private-key";
import {
  connectionError,
  connectToAllowed,
  cutOffError,
  loginError,
  refusalError,
  timeoutError,
  wordsOf,
} from "./remote";
import type { TargetAccess } from "./target";

type Sftp = MethodOf<"sftp">;
type SshError = Error & { level?: string; code?: unknown };

/** The algorithms of each type of host key, the best first. */
const KEY_TYPES: Record<string, ServerHostKeyAlgorithm[]> = {
  "ssh-ed25519": ["ssh-ed25519"],
  "ecdsa-sha2-nistp256": ["ecdsa-sha2-nistp256"],
  "ecdsa-sha2-nistp384": ["ecdsa-sha2-nistp384"],
  "ecdsa-sha2-nistp521": ["ecdsa-sha2-nistp521"],
  "ssh-rsa": ["rsa-sha2-512", "rsa-sha2-256", "ssh-rsa"],
};
/** Reasons for a disconnection that may pass: RFC 4253 §11.1. */
const PASSING = { connectionLost: 10, tooManyConnections: 12 };

interface HostKey {
  type: string;
  /** As `ssh-keygen -l` prints it. */
  fingerprint: string;
}

function readHostKey(key: Buffer): HostKey {
  return {
    type: key.toString("latin1", 4, 4 + key.readUInt32BE(0)),
    fingerprint: `SHA256:${createHash("sha256").update(key).digest("base64").replace(/=+$/, "")}`,
  };
}

function explain(error: SshError, { host, port, user }: Sftp, { secret }: TargetAccess): AppError {
  const server = `${host}:${port}`;
  const words = wordsOf(error.message, secret);
  if (error.level === "client-authentication") return loginError(host, user, "user name, and the password or key");
  if (error.level === "client-timeout") return timeoutError(server);
  // OpenSSH drops connections in this way while too many are waiting to log in.
  if (/^Connection lost before handshake/.test(error.message)) return cutOffError(server);
  if (error.level === "handshake") {
    const remedy = "Ask whoever runs the server to update its SSH settings, or use FTPS.";
    return refusalError(`Mapwright and ${server} cannot agree on a secure connection.${words}`, remedy);
  }
  if (typeof error.code !== "number") return connectionError(error, server, secret);
  if (Object.values(PASSING).includes(error.code)) {
    return new AppError("target-busy", { message: `${host} is busy.${words}`, remedy: "Try again later." });
  }
  return refusalError(`${host} turned Mapwright away.${words}`, "Check the login, or ask whoever runs the server.");
}

/** One connection, which asks for a host key of one of `types`. With a key that is not the pinned one, it does not log in. */
function connect(
  address: string,
  method: Sftp,
  access: TargetAccess,
  types: string[],
): Promise<{ client?: Client; hostKey: HostKey }> {
  access.signal.throwIfAborted();
  const { password, privateKey } = access.secret;
  const client = new ssh2.Client();
  access.signal.addEventListener("abort", () => client.destroy());
  let hostKey: HostKey;
  return new Promise((resolve, reject) => {
    client
      .on("ready", () => resolve({ client: client.setNoDelay(true), hostKey }))
      .on("error", (error) => {
        client.destroy();
        reject(explain(error, method, access));
      })
      .on("close", () => reject(cutOffError(`${method.host}:${method.port}`)))
      // Many servers ask for the password this way alone.
      .on("keyboard-interactive", (_name, _instructions, _language, prompts, answer) =>
        answer(prompts.map(() => password)),
      )
      .connect({
        host: address,
        port: method.port,
        username: method.user,
        ...(privateKey ? { privateKey, passphrase: password || undefined } : { password, tryKeyboard: true }),
        algorithms: { serverHostKey: types.flatMap((type) => KEY_TYPES[type] ?? []) },
        hostVerifier(key: Buffer) {
          hostKey = readHostKey(key);
          const trusted = access.hostKey === null || hostKey.fingerprint === access.hostKey;
          if (!trusted) resolve({ hostKey });
          return trusted;
        },
        readyTimeout: LIMITS.requestTime,
        keepaliveInterval: 10 * SECOND,
      });
  });
}

/** A server shows one key a connection, and may have added a better one beside the pinned key, so each type is asked for. */
async function connectWithPinnedKey(address: string, method: Sftp, access: TargetAccess): Promise<[Client, string]> {
  let types = Object.keys(KEY_TYPES);
  let stranger: HostKey | undefined;
  while (types.length > 0) {
    const outcome = await connect(address, method, access, types).catch((error: unknown) => {
      if (!stranger || !/no matching host key format/.test(String(error))) throw error;
    });
    if (outcome?.client) return [outcome.client, outcome.hostKey.fingerprint];
    stranger ??= outcome?.hostKey;
    if (!outcome || !types.includes(outcome.hostKey.type)) break;
    types = types.filter((type) => type !== outcome.hostKey.type);
  }
  throw new AppError("host-key-changed", {
    message: `${method.host} shows another key than before (${stranger?.fingerprint}), so Mapwright did not log in.`,
    remedy: "Ask whoever runs the server whether its key changed. If it did, choose “Forget the server's key”.",
  });
}

/** Returns the connection, and the fingerprint of the key that the server showed. */
export function logIn(method: Sftp, given: TargetAccess): Promise<[Client, hostKey: string]> {
  const { secret } = given;
  const access = { ...given, secret: { ...secret, privateKey: secret.privateKey && usablePrivateKey(secret) } };
  return connectToAllowed(method.host, access, (address) => connectWithPinnedKey(address, method, access));
}
