import { isFuture } from "../base/clock";
import { streamStored } from "../files/store";
import type { PublishedFile } from "../publish/versions/versions";

/** The files hold crawled text and share the admin's origin, so nothing in them may run or reach it. */
const SAFETY = {
  "x-content-type-options": "nosniff",
  "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline' data:",
  "referrer-policy": "no-referrer",
};

/** RFC 9110 §13.1: tags are compared weakly, and the date counts only when there is no tag. */
function hasCopy(headers: Headers, file: PublishedFile): boolean {
  const tags = headers.get("if-none-match")?.split(",");
  if (tags) return tags.some((tag) => ["*", `"${file.hash}"`].includes(tag.trim().replace(/^W\//, "")));
  const since = Date.parse(headers.get("if-modified-since") ?? "");
  // A date in the future was handed out by a clock that ran ahead, and would hide every change until then.
  return since >= file.changedAt && !isFuture(since);
}

export function servedResponse(request: Request, file: PublishedFile | undefined): Response {
  if (!file) return new Response("Not found\n", { status: 404, headers: { ...SAFETY, "cache-control": "no-store" } });
  const validators = {
    etag: `"${file.hash}"`,
    "last-modified": new Date(file.changedAt).toUTCString(),
    "cache-control": "public, no-cache",
  };
  if (hasCopy(request.headers, file)) return new Response(null, { status: 304, headers: { ...SAFETY, ...validators } });
  return new Response(request.method === "HEAD" ? null : streamStored(file.hash), {
    headers: { ...SAFETY, ...validators, "content-type": file.contentType, "content-length": String(file.bytes) },
  });
}
