import * as z from "zod";
import { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { shorten } from "../../base/words";
import { NOT_A_PAGE, parseTypedUrl } from "../../pages/input/typed-url";
import { MOST_URLS } from "../../pipeline/reported-work";
import type { Site } from "../../sites/site";

/** Takes epoch milliseconds, and gives RFC 3339. */
export const time = z
  .number()
  .transform((at) => new Date(at).toISOString())
  .pipe(z.iso.datetime());

export const problem = z.object({ kind: z.string(), message: z.string(), remedy: z.string() });

export const errorAnswer = z.object({
  error: problem.partial({ remedy: true }).extend({
    fields: z.record(z.string(), z.string()).optional().describe("With invalid-input: what is wrong with each field."),
  }),
});

export const notice = z.string().describe("What the screens would say.");

/** No answer holds it. */
export const secret = z.string().meta({ writeOnly: true });

export const paging = z.strictObject({
  page: z.int().min(1).max(1e8).default(1),
  perPage: z.int().min(1).max(1000).default(100),
});

type Paging = z.output<typeof paging>;

/** What every paged answer holds beside its items. */
export const paged = z.object({ page: z.int(), perPage: z.int(), total: z.int(), nextPage: z.int().nullable() });

export function windowOf({ page, perPage }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * perPage, take: perPage };
}

export function placeIn(total: number, { page, perPage }: Paging): z.input<typeof paged> {
  return { page, perPage, total, nextPage: page * perPage < total ? page + 1 : null };
}

export const addresses = z
  .array(z.string().max(LIMITS.urlLength))
  .min(1)
  .max(MOST_URLS)
  .describe("Full URLs, or paths that start with a slash.");

/** The stored paths that addresses name. One that is not the site's fails the whole request. */
export function pathsOf(site: Site, urls: string[]): string[] {
  return urls.map((url) => {
    const typed = parseTypedUrl(site.scope, url);
    if (typed.kind === "page") return typed.path;
    const message = `${shorten(url, 200)}: ${NOT_A_PAGE[typed.kind]}`;
    throw new AppError("not-a-page", { message, remedy: "Nothing was done. Give only URLs on this site." });
  });
}
