import { isAppError } from "../base/errors";
import { KIB, LIMITS } from "../base/limits";
import type { HeaderLines } from "../extract/types";
import { type HttpClient, type HttpResponse, USER_AGENT } from "../http/client";
import { redirectLocation } from "../http/headers";
import { HTML_TYPES, isPageType } from "../listing/verdict";
import { resolveUrl } from "../urls/identity";
import { crawlUrl, locate } from "../urls/scope";
import { dropSessionIds } from "../urls/sessions";
import { declaredType, linksInScope, readAnswer } from "./read-answer";
import { refusalIn, substituteFailure } from "./refusals";
import { withFeedback } from "./render/feedback";
import { readRendered } from "./render/read-rendered";
import type { Answer, Inspection, InspectionContext, InspectionTask } from "./types";

// Enough of anything else to know a challenge or one of our own files, and for most to keep their connection.
const GLANCE_BYTES = 64 * KIB;
const ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";

type Read = (response: HttpResponse) => Answer | Promise<Answer>;

function hasBodyToRead(status: number, { readsNotFound = false }: InspectionTask): boolean {
  return status < 300 || (readsNotFound && (status === 404 || status === 410));
}

function request(
  client: HttpClient,
  context: InspectionContext,
  task: InspectionTask,
  url: string,
): Promise<HttpResponse> {
  const headers: Record<string, string> = { accept: ACCEPT };
  if (task.etag) headers["if-none-match"] = task.etag;
  // A date has whole seconds, and some servers let it override a changed ETag.
  else if (task.lastModified) headers["if-modified-since"] = task.lastModified;
  const maxBytes = (status: number, lines: HeaderLines): number =>
    hasBodyToRead(status, task) && isPageType(declaredType(lines) ?? "text/html", context.pageTypes)
      ? LIMITS.pageBytes
      : GLANCE_BYTES;
  return client.send({ url, headers, maxBytes });
}

function redirectTarget({ status, headers, url }: HttpResponse): string | undefined {
  const location = redirectLocation(status, headers);
  return location === undefined ? undefined : resolveUrl(location, url);
}

async function interpret(
  client: HttpClient,
  context: InspectionContext,
  task: InspectionTask,
  response: HttpResponse,
  read: Read,
): Promise<Inspection> {
  const { status } = response;
  if (status === 304 && (task.etag || task.lastModified)) return { kind: "unchanged" };
  const userAgent = context.client.userAgent ?? USER_AGENT;
  const refusal = refusalIn(response, userAgent);
  if (refusal) return refusal;
  if (hasBodyToRead(status, task)) {
    const answer = await read(response);
    if (answer.substitute) return substituteFailure(response, answer, userAgent);
    const isHtmlPage = answer.content && !answer.redirectTo && HTML_TYPES.includes(answer.contentType ?? "");
    return task.render && isHtmlPage ? readRendered(client, context, task, response, answer) : answer;
  }
  const target = redirectTarget(response);
  const redirectTo = target && dropSessionIds(target, task.sessionParameters);
  const links = redirectTo ? linksInScope(context, [redirectTo]) : "";
  return { kind: "answer", status, contentType: null, redirectTo, links };
}

async function fetchAndRead(
  client: HttpClient,
  context: InspectionContext,
  task: InspectionTask,
  read: Read,
): Promise<Inspection> {
  const { scope } = context;
  try {
    const response = await request(client, context, task, crawlUrl(scope, task));
    const target = redirectTarget(response);
    const isOwn = target?.startsWith(`${scope.origin}/`) && target !== response.url;
    const same = target && isOwn ? locate(scope, dropSessionIds(target, task.sessionParameters)) : undefined;
    if (!target || same?.path !== task.path) return await interpret(client, context, task, response, read);
    // The same URL in the site's own spelling, or with a session id added: no redirect in anybody's eyes.
    const inspection = await interpret(client, context, task, await request(client, context, task, target), read);
    return inspection.kind === "answer"
      ? { ...inspection, spelling: inspection.spelling ?? same.spelling }
      : inspection;
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { kind: "failure", problem: error.problem };
  }
}

/** Fetches, parses and fingerprints one URL. A network failure is an outcome, not an error. */
export function inspectPage(
  client: HttpClient,
  context: InspectionContext,
  task: InspectionTask,
  read: Read = (response) => readAnswer(response, context, task),
): Promise<Inspection> {
  const inspect = (through: HttpClient): Promise<Inspection> => fetchAndRead(through, context, task, read);
  return task.render ? withFeedback(client, inspect) : inspect(client);
}
