import { MINUTE } from "../base/clock";
import { hashList } from "../base/hash";
import { KIB } from "../base/limits";
import { GENERATOR_MARK } from "../base/version";
import { packLines } from "../changes/text";
import { skeletonOf } from "../cleanup/skeleton";
import { credibleDate } from "../extract/metadata/dates";
import { responseTimes } from "../extract/metadata/headers";
import { readFile, readHtml } from "../extract/page";
import { copyOf } from "../extract/text";
import type { HeaderLines, PageReading } from "../extract/types";
import type { HttpResponse } from "../http/client";
import { blocksDataStyles, header } from "../http/headers";
import { HTML_TYPES, isPageType } from "../listing/verdict";
import { acts } from "../urls/actions";
import { parsePath } from "../urls/query";
import { locate } from "../urls/scope";
import { isMissingPage } from "./missing-page";
import { substituteIn } from "./refusals";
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
  const answered = responseTimes(headers);
  if (Number.isNaN(modified) || answered.some((time) => Math.abs(time - modified) <= MINUTE)) return null;
  return credibleDate(modified, Date.now()) ?? null;
}

/** A server would answer 304 to a date in the future, whatever changed before then. */
function usableLastModified(headers: HeaderLines): string | undefined {
  const text = header(headers, "last-modified");
  return text && Date.parse(text) > Date.now() ? undefined : text;
}

/** The paths to follow among these URLs, one a line: those in scope, but for links that act. */
export function linksInScope({ scope, read }: ReadContext, urls: readonly string[]): string {
  const spellings = urls.map((url) => locate(scope, url)?.spelling);
  return copyOf(spellings.filter((spelling) => spelling !== undefined && !acts(spelling, read.isSignedIn)).join("\n"));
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
  // Scripts cannot get a page listed that says noindex or redirects, as a streamed error page does.
  const scriptHosts = directives.noindex === undefined && !reading.refreshTo ? reading.scriptHosts : undefined;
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
    skeleton: skeletonOf(task.path, lines, reading.language, reading.traits?.next !== undefined),
    traits: reading.traits,
    schemaTypes: reading.schemaTypes?.join(" ") || undefined,
    availability: reading.availability,
    wordCount: reading.wordCount,
    softNotFound: missingPage !== undefined && isMissingPage(missingPage, lines, task.path.slice(scope.folder.length)),
    scriptHosts: scriptHosts?.filter((host) => !scope.origin.endsWith(`//${host}`)),
    feeds: reading.feeds,
    wordpressApi: reading.wordpressApi,
    siteName: reading.siteName,
    blocksStylesheet: blocksDataStyles(response.headers) || undefined,
    truncated: response.truncated,
    isPartial: reading.isPartial,
  };
}

/** Reads a response that has a page or a file for its body. */
export function readAnswer(response: HttpResponse, context: ReadContext, task: InspectionTask): Answer {
  const { status, headers, body } = response;
  const contentType = status === 204 || status === 205 ? null : (declaredType(headers) ?? sniffType(body));
  const [etag, lastModified] = [header(headers, "etag"), usableLastModified(headers)];
  const answer: Answer = { kind: "answer", status, contentType, etag, lastModified, links: "" };
  if (body.subarray(0, KIB).includes(GENERATOR_MARK)) return { ...answer, ownFile: true };
  const isPage = isPageType(contentType, context.pageTypes);
  const mayBePage = isPage || (contentType !== null && declaredType(headers) === undefined);
  const isEmpty = body.length < KIB && body.toString().trim() === "" && !headers.refresh;
  if (mayBePage && isEmpty) return { ...answer, substitute: "blank" };
  if (contentType === null || !isPage) return answer;

  const read = HTML_TYPES.includes(contentType) ? readHtml : readFile;
  const { sessionParameters } = task;
  const reading = read(response, sessionParameters ? { ...context.read, sessionParameters } : context.read);
  const { refreshTo, canonical } = reading;
  const followed = reading.directives.nofollow === undefined ? reading.links : refreshTo ? [refreshTo] : [];
  const named = canonical === undefined ? undefined : locate(context.scope, canonical);
  const content = contentOf(reading, response, context, task);
  if (task.formerRead) content.formerBlocks = read(response, { ...task.formerRead, sessionParameters }).blocks;
  answer.spelling = named?.path === task.path ? named.spelling : undefined;
  answer.redirectTo = refreshTo && locate(context.scope, refreshTo)?.path !== task.path ? refreshTo : undefined;
  answer.links = linksInScope(context, followed);
  answer.substitute = substituteIn(
    response,
    reading,
    followed === reading.links ? answer.links : linksInScope(context, reading.links),
  );
  answer.contentQueries = answer.links.includes("?") ? queriesIn(reading.lines, task.path) : undefined;
  answer.content = content;
  return answer;
}
