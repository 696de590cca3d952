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

/** Names a network failure in words that an editor can act on. */
export function networkError(cause: unknown, host: string): AppError {
  if (isAppError(cause)) return cause;
  const code = errorCode(cause) ?? errorCode((cause as Error | undefined)?.cause) ?? "";
  if (/TIMEOUT|TIMEDOUT/.test(code)) return timeoutError(host);
  const [kind, problem] = describe(code, host);
  return new AppError(kind, problem, { cause });
}
