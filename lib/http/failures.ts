import { errors } from "undici";
import type { ErrorKind } from "../base/error-kinds";
import { AppError, errorCode, isAppError, type Problem } from "../base/errors";
import { redact } from "../base/log";
import { shorten } from "../base/words";

export const NO_ROUTE = /^(?:EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|EAFNOSUPPORT)$/;
const CUT_OFF = /^(?:ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|Z_BUF_ERROR)$/;
export const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|^ERR_(TLS|SSL)_|^EPROTO$/;

export function timeoutError(host: string): AppError {
  return new AppError("timeout", {
    message: `${host} took too long to respond.`,
    remedy: "Check that the server is up. If it is merely slow, lower the crawl speed.",
  });
}

/** Another program's words, fit to be shown: on one line, short, and without `secrets` or anything that looks like one. */
export function quote(text: string, secrets: string[] = []): string {
  const hidden = secrets.filter(Boolean).reduce((clean, secret) => clean.replaceAll(secret, "…"), text);
  return `“${shorten(
    redact(hidden)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
    200,
  )}”`;
}

function describe(cause: unknown, code: string, host: string): [kind: ErrorKind, problem: Problem] {
  if (code === "ECONNREFUSED") {
    const remedy = "Check the URL and port, and that the server is running.";
    return ["refused", { message: `${host} refused the connection.`, remedy }];
  }
  if (NO_ROUTE.test(code)) {
    const remedy = "Check this server's network and firewall.";
    return ["no-route", { message: `There is no network route to ${host}.`, remedy }];
  }
  if (code === "CERT_HAS_EXPIRED") {
    const remedy = "Ask whoever hosts it to renew the certificate.";
    return ["certificate-expired", { message: `The security certificate of ${host} has expired.`, remedy }];
  }
  if (CERTIFICATE.test(code)) {
    const remedy = "Ask whoever hosts it for a valid certificate for this name, or use http:// if it has none.";
    return ["bad-certificate", { message: `${host} has no security certificate that can be trusted.`, remedy }];
  }
  if (CUT_OFF.test(code) || cause instanceof errors.HTTPParserError) {
    const remedy = "Try again later. If it goes on, ask whoever hosts it whether a firewall is in the way.";
    return ["reset", { message: `${host} broke off before it had responded in full.`, remedy }];
  }
  const words = quote((cause instanceof Error && cause.message) || code || String(cause));
  if (code === "UND_ERR_INVALID_ARG") {
    const remedy = "Waiting will not help. Check the URL, and any headers that are set for it.";
    return ["connection-failed", { message: `The request to ${host} cannot be sent: ${words}.`, remedy, retry: false }];
  }
  const remedy = "Mapwright does not know this error, so waiting may not help. Show it to whoever hosts the server.";
  return ["connection-failed", { message: `The connection to ${host} failed: ${words}.`, remedy }];
}

/** What is wrong with a response that arrived and could not be read, if that is the failure. */
function malformation(cause: unknown, code: string, inBody: boolean): string | undefined {
  if (code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH" && !inBody) return "Content-Length headers that disagree";
  if (code === "UND_ERR_HEADERS_OVERFLOW") return "headers that are too large";
  if (/^(?:Z_DATA_ERROR|ERR__ERROR_)/.test(code)) return "a body that is not compressed as its Content-Encoding says";
  if (!(cause instanceof errors.HTTPParserError) || /EOF state/i.test(cause.message)) return undefined;
  const detail = /\((.*)\)$/.exec(cause.message)?.[1] ?? cause.message;
  return `a malformed ${inBody ? "body" : "header"} (${detail})`;
}

/** Names a network failure in words that an editor can act on. `inBody`: the headers had arrived whole. */
export function networkError(cause: unknown, host: string, inBody = false): AppError {
  if (isAppError(cause)) return cause;
  const code = errorCode(cause) ?? errorCode((cause as Error | undefined)?.cause) ?? "";
  if (/TIMEOUT|TIMEDOUT/.test(code)) return timeoutError(host);
  const fault = malformation(cause, code, inBody);
  if (fault) {
    // A body may be damaged once, on its way or in a cache. Headers are written the same way each time.
    const remedy = `${inBody ? "If it goes on, ask" : "Waiting will not help. Ask"} whoever hosts the site to correct it.`;
    const message = `${host} responded with ${fault}.`;
    return new AppError("malformed-response", { message, remedy, retry: inBody }, { cause });
  }
  const [kind, problem] = describe(cause, code, host);
  return new AppError(kind, problem, { cause });
}
