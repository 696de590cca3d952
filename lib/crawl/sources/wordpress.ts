import * as z from "zod";
import { parseDate } from "../../extract/metadata/dates";
import { headerLinks } from "../../extract/metadata/headers";
import type { HttpResponse } from "../../http/client";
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

type Fetch = (url: string) => Promise<HttpResponse | undefined>;

function parse<T>(schema: z.ZodType<T>, response: HttpResponse | undefined): T | undefined {
  try {
    return response?.status === 200 ? schema.parse(JSON.parse(new TextDecoder().decode(response.body))) : undefined;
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

/** Every published post, page and custom item, a hundred at a time. Where the API is closed there are none. */
export async function* wordpressEntries(root: string, fetch: Fetch): AsyncGenerator<NamedPage[]> {
  const types = Object.entries(parse(postTypes, await fetch(`${root}wp/v2/types`)) ?? {})
    .filter(([name, type]) => !NOT_CONTENT.test(name) && type.rest_base)
    .map(([, type]) => `${type.rest_namespace ?? "wp/v2"}/${type.rest_base}`);
  // With plain permalinks the root ends in `?rest_route=/`.
  const query = `${root.includes("?") ? "&" : "?"}per_page=100&orderby=id&order=asc&_fields=link,date_gmt,modified_gmt`;
  for (const route of new Set(["wp/v2/posts", "wp/v2/pages", ...types])) {
    for (let page = 1, more = true; more && page <= MOST_PAGES; page++) {
      const response = await fetch(`${root}${route}${query}&page=${page}`);
      const items = parse(posts, response);
      if (!response || !items?.length) break;
      yield items.flatMap(entryOf);
      const total = Number(header(response.headers, "x-wp-totalpages"));
      const hasNext = headerLinks(response.headers).some((link) => link.get("rel") === "next");
      more = total ? page < total : hasNext || items.length === 100;
    }
  }
}
