import * as z from "zod";
import type { Problem } from "../../base/errors";
import { parseDate } from "../../extract/metadata/dates";
import { headerLinks } from "../../extract/metadata/headers";
import type { HttpResponse } from "../../http/client";
import { quote } from "../../http/failures";
import { header } from "../../http/headers";
import { resolveUrl } from "../../urls/identity";
import type { NamedPage } from "./entries";

const postTypes = z.record(
  z.string(),
  z.object({ rest_base: z.string().nullish(), rest_namespace: z.string().nullish() }),
);
const posts = z.array(
  z.object({ link: z.string().nullish(), date_gmt: z.string().nullish(), modified_gmt: z.string().nullish() }),
);

/** Types that have an endpoint and no pages of their own. */
const NOT_CONTENT = /^(attachment|nav_menu_item|wp_.*)$/;
const MOST_PAGES = 20_000;
const MOST_FAILURES_IN_A_ROW = 3;
/** The API's own words for a refusal. */
const apiError = z.object({ code: z.string(), message: z.string() });

type Fetch = (url: string) => Promise<HttpResponse | undefined>;
/** Told of a page that could not be read, in a list that could. */
type OnGap = (problem: Problem) => void;

function parse<T>(schema: z.ZodType<T>, response: HttpResponse | undefined): T | undefined {
  try {
    return response ? schema.parse(JSON.parse(new TextDecoder().decode(response.body))) : undefined;
  } catch {
    // Security plugins answer with HTML, or with JSON of their own.
    return undefined;
  }
}

function entryOf({ link, date_gmt, modified_gmt }: z.infer<typeof posts>[number]): NamedPage[] {
  const url = link && resolveUrl(link);
  // A scheduled post is modified before its date.
  const dates = [date_gmt, modified_gmt].flatMap((text) => (text ? (parseDate(text, "UTC") ?? []) : []));
  const published = parseDate(date_gmt ?? "", "UTC");
  return url ? [{ url, published, date: dates.length > 0 ? Math.max(...dates) : undefined }] : [];
}

function gapProblem(route: string, page: number, response: HttpResponse | undefined): Problem {
  const words = parse(apiError, response)?.message;
  const answer = response
    ? ` It returned status code ${response.status}${words ? `: ${quote(words)}` : ", with no list"}.`
    : "";
  return {
    message: `Page ${page} of ${route} could not be read, so some posts may be missing.${answer}`,
    remedy: "Check whether a security plugin, a firewall or robots.txt limits the REST API.",
  };
}

/** WordPress filters posts after it has paged them, so a short or empty page is no sign of the end. */
async function* routeEntries(route: string, address: string, fetch: Fetch, onGap: OnGap): AsyncGenerator<NamedPage[]> {
  let last = 1;
  let failures = 0;
  for (let page = 1; page <= Math.min(last, MOST_PAGES) && failures < MOST_FAILURES_IN_A_ROW; page++) {
    const response = await fetch(`${address}&page=${page}`);
    const items = response?.status === 200 ? parse(posts, response) : undefined;
    if (!response || !items) {
      // A list that is closed, or that has become shorter.
      if (page === 1 || parse(apiError, response)?.code.endsWith("_invalid_page_number")) return;
      if (failures++ === 0) onGap(gapProblem(route, page, response));
      continue;
    }
    failures = 0;
    if (items.length > 0) yield items.flatMap(entryOf);
    const hasNext = headerLinks(response.headers).some((link) => link.get("rel") === "next");
    last = Number(header(response.headers, "x-wp-totalpages")) || (hasNext || items.length === 100 ? page + 1 : page);
  }
}

/** Every published post, page and custom item, a hundred at a time. Where the API is closed there are none. */
export async function* wordpressEntries(root: string, fetch: Fetch, onGap: OnGap): AsyncGenerator<NamedPage[]> {
  const types = Object.entries(parse(postTypes, await fetch(`${root}wp/v2/types`)) ?? {})
    .filter(([name, type]) => !NOT_CONTENT.test(name) && type.rest_base)
    .map(([, type]) => `${type.rest_namespace ?? "wp/v2"}/${type.rest_base}`);
  // With plain permalinks the root ends in `?rest_route=/`.
  const query = `${root.includes("?") ? "&" : "?"}per_page=100&orderby=id&order=asc&_fields=link,date_gmt,modified_gmt`;
  for (const route of new Set(["wp/v2/posts", "wp/v2/pages", ...types])) {
    yield* routeEntries(route, root + route + query, fetch, onGap);
  }
}
