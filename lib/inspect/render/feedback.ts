import type { HttpClient } from "../../http/client";
import { retryAfter } from "../../http/headers";
import { isOverloaded } from "../refusals";
import type { Feedback, Inspection } from "../types";

/**
 * Adds how the site coped with the requests that `inspect` makes. A rendered page makes several, and spends most of its
 * time in the browser, which says nothing of the site.
 */
export async function withFeedback(
  client: HttpClient,
  inspect: (client: HttpClient) => Promise<Inspection>,
): Promise<Inspection> {
  let responseTime = 0;
  let refusal: Feedback | undefined;
  const send: HttpClient["send"] = async (request) => {
    const started = performance.now();
    try {
      const response = await client.send(request);
      const { status, headers } = response;
      if (isOverloaded(status)) refusal ??= { status, retryAfter: retryAfter(headers) };
      return response;
    } finally {
      responseTime = Math.max(responseTime, performance.now() - started);
    }
  };
  const inspection = await inspect({ ...client, send });
  // A refusal that the page can do without, such as a stylesheet's, is no reason to slow down.
  if (inspection.kind !== "failure") return { ...inspection, feedback: { responseTime } };
  const wait = inspection.retryAfter ?? refusal?.retryAfter;
  return { ...inspection, retryAfter: wait, feedback: { responseTime, status: refusal?.status, retryAfter: wait } };
}
