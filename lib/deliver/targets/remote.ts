import { AppError, isAppError } from "../../base/errors";
import { resolveAllowed } from "../../http/addresses";
import { networkError, quote } from "../../http/failures";
import type { Secret } from "../method";
import type { TargetAccess } from "./target";

/** Tries each address of a host that passes the address rules. `connect` must use the address, never the name. */
export async function connectToAllowed<T>(
  host: string,
  { allowPrivate, signal }: TargetAccess,
  connect: (address: string) => Promise<T>,
): Promise<T> {
  let failure: unknown;
  for (const address of await resolveAllowed(host, allowPrivate)) {
    signal.throwIfAborted();
    try {
      return await connect(address);
    } catch (error) {
      if (!isAppError(error, "refused", "no-route", "target-timeout")) throw error;
      failure = error;
    }
  }
  throw failure;
}

export function timeoutError(host: string): AppError {
  return new AppError("target-timeout", {
    message: `${host} took too long to respond.`,
    remedy: "Check the host and port, and that no firewall keeps this server out.",
  });
}

export function cutOffError(host: string): AppError {
  return new AppError("reset", {
    message: `${host} broke off the connection.`,
    remedy: "Try again later. If it goes on, ask whoever runs the server whether a firewall is in the way.",
  });
}

/** The other side's own words, to follow a sentence of ours. */
export function wordsOf(text: string, { password }: Secret): string {
  return text ? ` The reason given: ${quote(text, [password])}` : "";
}

/** An error of the network, or one that no adapter knows, which is then quoted. */
export function connectionError(error: unknown, host: string, { password }: Secret): AppError {
  if (error instanceof Error && password) error.message = error.message.replaceAll(password, "…");
  return networkError(error, host);
}

/** A refusal that will stand until somebody acts. */
export function refusalError(message: string, remedy: string): AppError {
  return new AppError("target-refused", { message, remedy: `Waiting will not help. ${remedy}` });
}

export function loginError(host: string, user: string, what: string, words = ""): AppError {
  return new AppError("target-login", {
    message: `${host} did not accept the login of “${user}”.${words}`,
    remedy: `Check the ${what}.`,
  });
}

export function pathError(place: string, words = ""): AppError {
  return new AppError("target-path", {
    message: `The login works, but there is no folder ${place}, or it may not be opened.${words}`,
    remedy: "Check the folder's path. It is often public_html, www or htdocs.",
  });
}

export function permissionError(action: string, place: string, words: string): AppError {
  return new AppError("target-permission", {
    message: `This login has no permission to ${action} ${place}.${words}`,
    remedy: "Ask whoever runs the server to let it read, write and delete files there, and check that there is space.",
  });
}
