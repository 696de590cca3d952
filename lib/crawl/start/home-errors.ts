import { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import type { Failure } from "../../inspect/types";
import { displayPath } from "../../urls/identity";
import { LOGIN_REMEDY, looksLikeLogin } from "../fetch/page-notes";

export function homeUnreachable(url: string, { problem }: Failure): AppError {
  const message = `The home page ${displayPath(url)} could not be fetched. ${problem.message}`;
  return new AppError(problem.kind, { ...problem, message });
}

export function homeRefused(url: string, status: number): AppError {
  const message = `The home page ${displayPath(url)} returned status code ${status}.`;
  if (status === 401)
    return new AppError("login-wall", { message: `${message} It asks for a login.`, remedy: LOGIN_REMEDY });
  const remedy =
    status === 403
      ? "Ask whoever hosts the site to let Mapwright through its firewall, or enter a login under the access settings."
      : "Check the site's URL.";
  return new AppError("home-page", { message, remedy });
}

export function homeLeavesSite(url: string, target: string): AppError {
  const led = `${displayPath(url)} redirects to ${displayPath(target)}`;
  if (looksLikeLogin(target)) {
    return new AppError("login-wall", { message: `${led}, which is a sign-in page.`, remedy: LOGIN_REMEDY });
  }
  const remedy = "If the site has moved there, use that URL instead.";
  return new AppError("home-redirect", { message: `${led}, which is outside this site.`, remedy });
}

export function homeRedirectLoop(url: string): AppError {
  const message = `The home page ${displayPath(url)} redirects in a circle, or more than ${LIMITS.redirects} times.`;
  return new AppError("home-redirect", { message, remedy: "Ask whoever hosts the site to fix the redirects." });
}
