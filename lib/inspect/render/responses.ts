import { htmlEncoding } from "../../extract/html/charset";
import { CHARSET } from "../../extract/page";
import type { HttpResponse } from "../../http/client";
import { header } from "../../http/headers";
import { declaredType } from "../read-answer";
import type { BrowserRequest, BrowserResponse } from "./tab";

/** These describe the body as it travelled, which is not how the browser gets it. */
const OF_TRANSFER = /^(content-encoding|content-length|transfer-encoding|connection|keep-alive)$/;
const CLOSED_ROOT = /(<template\s[^<>]*\bshadowrootmode=["']?)closed/gi;

/** The page's own HTML, in the encoding in which Mapwright reads it: for an undeclared one, Chromium guesses another. */
export function pageResponse({ headers, body }: HttpResponse): BrowserResponse {
  const encoding = htmlEncoding(body, CHARSET.exec(header(headers, "content-type") ?? "")?.[1]);
  const type = `${declaredType(headers) ?? "text/html"}; charset=${encoding}`;
  return {
    status: 200,
    headers: { "content-type": type, "set-cookie": headers["set-cookie"] },
    // No script can reach a closed shadow root that the markup declares.
    body: Buffer.from(body.toString("latin1").replace(CLOSED_ROOT, "$1open"), "latin1"),
  };
}

/** The site's settings decide which hosts a page may read from, and a host alias is answered by the site itself. */
function allowOrigin({ headers: { origin } }: BrowserRequest): Record<string, string> {
  return origin ? { "access-control-allow-origin": origin, "access-control-allow-credentials": "true" } : {};
}

export function preflightResponse(request: BrowserRequest): BrowserResponse {
  const allowed = { "access-control-allow-headers": request.headers["access-control-request-headers"] };
  return { status: 204, headers: { ...allowOrigin(request), ...allowed } };
}

export function resourceResponse(
  request: BrowserRequest,
  { status, headers = {}, body }: BrowserResponse,
): BrowserResponse {
  const passed = Object.entries(headers).filter(([name]) => !OF_TRANSFER.test(name));
  return { status, headers: { ...Object.fromEntries(passed), ...allowOrigin(request) }, body };
}
