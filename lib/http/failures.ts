import { errors } from "undici";
import type { ErrorKind } from "../base/error-kinds";
import { AppError, errorCode, isAppError, type Problem } from "../base/errors";

const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|^ERR_(TLS|SSL)_|^EPROTO$/;

export function timeoutError(host: string): AppError {
  return new AppError("timeout", {
    message: `${host} took too long to answer.`,
    remedy: "Check that the server is up. If it is merely slow, lower the crawl speed.",
  });
}

function describe(code: string, host: string): [kind: ErrorKind, problem: Problem] {
  if (code === "ECONNREFUSED") {
    const remedy = "Check the address and port, and that the server is running.";
    return ["refused", { message: `${host} refused the connection.`, remedy }];
  }
  if (code === "EHOSTUNREACH" || code === "ENETUNREACH") {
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
  const remedy = "Try again later. If it goes on, ask whoever hosts it whether a firewall is in the way.";
  return ["reset", { message: `${host} broke off before it had answered in full.`, remedy }];
}

/** What is wrong with a response that arrived and could not be read, if that is the failure. */
function malformation(cause: unknown, code: string, inBody: boolean): string | undefined {
  // undici gives this code for any fault in the headers that follow Content-Length.
  if (code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH" && !inBody) return "a malformed header";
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
    const remedy = "Browsers may forgive it, but crawlers often do not. Ask whoever hosts the site to correct it.";
    return new AppError("malformed-response", { message: `${host} answered with ${fault}.`, remedy }, { cause });
  }
  const [kind, problem] = describe(code, host);
  return new AppError(kind, problem, { cause });
}
