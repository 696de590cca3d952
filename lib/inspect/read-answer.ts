import { MINUTE } from "../base/clock";
import { hashList } from "../base/hash";
import { KIB } from "../base/limits";
import { GENERATOR_MARK } from "../base/version";
import { packLines } from "../changes/text";
import { skeletonOf } from "../cleanup/skeleton";
import { credibleDate } from "../extract/metadata/dates";
import { readFile, readHtml } from "../extract/page";
import { copyOf } from "../extract/text";
import type { HeaderLines, PageReading } from "../extract/types";
import type { HttpResponse } from "../http/client";
import { header } from "../http/headers";
import { HTML_TYPES, isPageType } from "../listing/verdict";
import { parsePath } from "../urls/query";
import { locate, type Scope } from "../urls/scope";
import { isMissingPage } from "./missing-page";
import type { Answer, InspectionContext, InspectionTask, PageContent } from "./types";

/** The part of a crawl's context that reading needs, which is small enough to send to a thread with each page. */
export type ReadContext = Pick<InspectionContext, "scope" | "read" | "pageTypes" | "missingPage">;

export function declaredType(headers: HeaderLines): string | undefined {
  return header(headers, "content-type")?.split(/[;,]/, 1)[0]?.trim().toLowerCase() || undefined;
}

function sniffType(body: Buffer): string {
  const start = body.toString("utf8", 0, KIB).trimStart();
  if (start.startsWith("%PDF-")) return "application/pdf";
  return /^<(?:!doctype html|html|head|body|title|meta|!--)/i.test(start) ? "text/html" : "application/octet-stream";
}

/** Last-Modified, unless it is just the time of the answer, as it is on most pages made on request. */
function headerDate(headers: HeaderLines): number | null {
  const modified = Date.parse(header(headers, "last-modified") ?? "");
  const answered = [Date.now(), Date.parse(header(headers, "date") ?? "")];
  if (Number.isNaN(modified) || answered.some((time) => Math.abs(time - modified) <= MINUTE)) return null;
  return credibleDate(modified, Date.now()) ?? null;
}

export function linksInScope(scope: Scope, urls: readonly string[]): string {
  const spellings = urls.map((url) => locate(scope, url)?.spelling);
  return copyOf(spellings.filter((spelling) => spelling !== undefined).join("\n"));
}

/** The site's own URLs with a query that these lines link to, one a line. */
function queriesIn(lines: string[], path: string): string {
  const { pathname } = parsePath(path);
  const labels = lines.flatMap((line) => (line.includes("?") && line.match(/(?<=⟨)(?:\/[^⟩?]*)?\?[^⟩]*/g)) || []);
  return copyOf([...new Set(labels)].map((label) => (label.startsWith("?") ? pathname + label : label)).join("\n"));
}

function contentOf(
  reading: PageReading,
  response: HttpResponse,
  { scope, missingPage }: ReadContext,
  task: InspectionTask,
): PageContent {
  const { directives, canonical, media, alternates, lines } = reading;
  const hasMedia = media.images?.length || media.videos?.length || media.article;
  return {
    title: reading.title,
    description: reading.description ?? null,
    excerpt: reading.excerpt ?? null,
    language: reading.language ?? null,
    noindex: directives.noindex ?? null,
    nofollow: directives.nofollow ?? null,
    unavailableAfter: directives.unavailableAfter ?? null,
    canonical: canonical === undefined ? null : (locate(scope, canonical)?.path ?? canonical),
    canonicalFault: reading.canonicalFault ?? null,
    modified: reading.modified ?? null,
    published: reading.published ?? null,
    headerDate: headerDate(response.headers),
    media: hasMedia ? JSON.stringify(media) : null,
    alternates: alternates.length > 0 ? JSON.stringify(alternates) : null,
    blocks: reading.blocks,
    text: task.keepText ? packLines(lines) : undefined,
    contentHash: hashList(reading.blocks),
    layout: reading.layout,
    skeleton: skeletonOf(task.path, lines, reading.language),
    traits: reading.traits,
    schemaTypes: reading.schemaTypes?.join(" ") || undefined,
    availability: reading.availability,
    wordCount: reading.wordCount,
    softNotFound: missingPage !== undefined && isMissingPage(missingPage, lines, task.path.slice(scope.folder.length)),
    scriptHosts: reading.scriptHosts?.filter((host) => !scope.origin.endsWith(`//${host}`)),
    feeds: reading.feeds,
    wordpressApi: reading.wordpressApi,
    truncated: response.truncated,
  };
}

/** Reads a 2xx response. */
export function readAnswer(response: HttpResponse, context: ReadContext, task: InspectionTask): Answer {
  const { status, headers, body } = response;
  const contentType = status === 204 || status === 205 ? null : (declaredType(headers) ?? sniffType(body));
  const [etag, lastModified] = [header(headers, "etag"), header(headers, "last-modified")];
  const answer: Answer = { kind: "answer", status, contentType, etag, lastModified, links: "" };
  if (body.subarray(0, KIB).includes(GENERATOR_MARK)) return { ...answer, ownFile: true };
  if (contentType === null || !isPageType(contentType, context.pageTypes)) return answer;

  const read = HTML_TYPES.includes(contentType) ? readHtml : readFile;
  const reading = read(response, context.read);
  const { refreshTo, canonical } = reading;
  const followed = reading.directives.nofollow === undefined ? reading.links : refreshTo ? [refreshTo] : [];
  const named = canonical === undefined ? undefined : locate(context.scope, canonical);
  const content = contentOf(reading, response, context, task);
  if (task.formerRead) content.formerBlocks = read(response, task.formerRead).blocks;
  answer.spelling = named?.path === task.path ? named.spelling : undefined;
  answer.redirectTo = refreshTo && locate(context.scope, refreshTo)?.path !== task.path ? refreshTo : undefined;
  answer.links = linksInScope(context.scope, followed);
  answer.contentQueries = answer.links.includes("?") ? queriesIn(reading.lines, task.path) : undefined;
  answer.content = content;
  return answer;
}
