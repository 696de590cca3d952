import type { HttpClient, HttpResponse } from "../../http/client";
import { locate } from "../../urls/scope";
import { dropSessionIds } from "../../urls/sessions";
import { linksInScope, readAnswer } from "../read-answer";
import type { Answer, InspectionContext, InspectionTask } from "../types";
import { renderPage } from "./render";

/** Reads a page as its scripts leave it. `asRaw` is what was read from the HTML that the server sent. */
export async function readRendered(
  client: HttpClient,
  context: InspectionContext,
  task: InspectionTask,
  response: HttpResponse,
  asRaw: Answer,
): Promise<Answer> {
  const { html, url, blockedHosts } = await renderPage(client, context, response);
  if (locate(context.scope, dropSessionIds(url, task.sessionParameters))?.path !== task.path) {
    return { ...asRaw, content: undefined, redirectTo: url, links: linksInScope(context, [url]) };
  }
  if (html === "") return asRaw;
  const headers = { ...response.headers, "content-type": "text/html; charset=utf-8" };
  const answer = readAnswer({ ...response, headers, body: Buffer.from(html) }, context, task);
  if (!answer.content) return answer;
  // Engines don't render a page that says noindex, so no script can take that back.
  const noindex = asRaw.content?.noindex ?? answer.content.noindex;
  // The shell's Last-Modified is the time of a deploy, and says nothing of what scripts put in it.
  const headerDate = asRaw.content?.contentHash === answer.content.contentHash ? answer.content.headerDate : null;
  return { ...answer, content: { ...answer.content, noindex, headerDate, scriptHosts: undefined, blockedHosts } };
}
