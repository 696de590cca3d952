import { addAbortListener } from "node:events";
import net from "node:net";
import type { Duplex } from "node:stream";
import type { TLSSocket } from "node:tls";
import { buildConnector } from "undici";
import { errorCode } from "../base/errors";
import { NO_ROUTE } from "./failures";
import { LenientSocket } from "./lenient-socket";

/** How long an address has to itself before the next is tried beside it (RFC 8305 §5). */
const HEAD_START = 250;
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelay: 60_000, noDelay: true };

export interface ConnectLimits {
  timeout: number;
  signal: AbortSignal;
}

export interface Certificate {
  validFrom: number;
  validTo: number;
}

/** Opens a TCP connection, or a tunnel, to a host. */
export type Dial = (hostname: string, port: number) => Promise<net.Socket>;

/** `net.connect` would take the signal itself, but then it keeps every socket for as long as the signal lasts. */
function openSocket(host: string, port: number, { timeout, signal }: ConnectLimits): net.Socket {
  const socket = net.connect({ host, port, timeout, ...KEEP_ALIVE });
  const listening = addAbortListener(signal, () => socket.destroy(signal.reason));
  return socket.once("close", () => listening[Symbol.dispose]());
}

/**
 * Connects to whichever address answers first. Node's own `autoSelectFamily` gives up on an address when it turns to
 * the next, so it never reaches a distant host whose last address is unusable.
 */
export function connectToFirst(addresses: string[], port: number, limits: ConnectLimits): Promise<net.Socket> {
  return new Promise((resolve, reject) => {
    const untried = [...addresses];
    const attempts = new Set<net.Socket>();
    const failures: Error[] = [];
    let timer: NodeJS.Timeout | undefined;

    function tryNext(): void {
      clearTimeout(timer);
      const host = untried.shift();
      if (host === undefined) {
        // That one address has no route says little, if another was reached.
        if (attempts.size === 0)
          reject(failures.find((error) => !NO_ROUTE.test(errorCode(error) ?? "")) ?? failures[0]);
        return;
      }
      const socket = openSocket(host, port, limits);
      attempts.add(socket);
      timer = setTimeout(tryNext, HEAD_START);
      socket.once("timeout", () => socket.destroy(Object.assign(new Error("No response."), { code: "ETIMEDOUT" })));
      socket.on("error", (error) => {
        if (!attempts.delete(socket)) return;
        failures.push(error);
        tryNext();
      });
      socket.once("connect", () => {
        clearTimeout(timer);
        for (const other of attempts) if (other !== socket) other.destroy();
        attempts.clear();
        resolve(socket.setTimeout(0));
      });
    }

    tryNext();
  });
}

/** Makes undici's connections with `dial`, adding TLS where the address asks for it. */
export function connectorFor(
  dial: Dial,
  timeout: number,
  onCertificate?: (host: string, certificate: Certificate) => void,
): buildConnector.connector {
  const startTls = buildConnector({ timeout });

  async function open(options: buildConnector.Options): Promise<Duplex> {
    const isSecure = options.protocol === "https:";
    const socket = await dial(options.hostname, Number(options.port) || (isSecure ? 443 : 80));
    if (!isSecure) return new LenientSocket(socket);
    return new Promise((resolve, reject) =>
      // The certificate must be that of the host that was dialled, even where a Host header names another.
      startTls({ ...options, servername: undefined, httpSocket: socket }, (error, secured) => {
        if (error) return reject(error);
        // A resumed session shows no certificate.
        const { valid_from, valid_to } = (secured as TLSSocket).getPeerCertificate();
        if (valid_to)
          onCertificate?.(options.host ?? options.hostname, {
            validFrom: Date.parse(valid_from),
            validTo: Date.parse(valid_to),
          });
        resolve(new LenientSocket(secured));
      }),
    );
  }

  return (options, callback) =>
    void open(options).then(
      (socket) => callback(null, socket as net.Socket),
      (error: Error) => callback(error, null),
    );
}
