import { AppError, isAppError } from "../../base/errors";
import { resolveAllowed } from "../../http/addresses";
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
    message: `${host} took too long to answer.`,
    remedy: "Check the host and port, and that no firewall keeps this server out.",
  });
}

export function loginError(host: string, user: string, what: string): AppError {
  return new AppError("target-login", {
    message: `${host} did not accept the login of “${user}”.`,
    remedy: `Check the ${what}.`,
  });
}

export function pathError(place: string): AppError {
  return new AppError("target-path", {
    message: `The login works, but there is no folder ${place}, or it may not be opened.`,
    remedy: "Check the folder's path. It is often public_html, www or htdocs.",
  });
}

export function permissionError(action: string, place: string): AppError {
  return new AppError("target-permission", {
    message: `This login has no permission to ${action} ${place}.`,
    remedy: "Ask whoever runs the server to let it read, write and delete files there, and check that there is space.",
  });
}
