import { findPages } from "../../store/pages/list/find";
import { readRows, type UrlRow } from "../../store/pages/list/rows";
import { type ListQuery, toPageFilter, type UrlFilter } from "./filter";

export interface UrlList {
  rows: UrlRow[];
  total: number;
  /** A broad search on a large site stopped at `total` matches, and only those are sorted and paged. */
  more: boolean;
  /** The page shown: the last, if the one asked for is past the end. */
  page: number;
}

/** One page of a site's URLs. */
export async function listUrls(siteId: number, query: ListQuery, perPage: number): Promise<UrlList> {
  const { sort, order, thorough } = query;
  const { total, more, slice } = await findPages(siteId, { ...toPageFilter(query), sort, thorough });
  const page = Math.min(query.page, Math.max(1, Math.ceil(total / perPage)));
  return { rows: readRows(slice(order, (page - 1) * perPage, perPage)), total, more, page };
}

/** How many URLs a filter matches. When `more` is true, `total` is a lower bound. */
export async function countMatching(siteId: number, filter: UrlFilter): Promise<{ total: number; more: boolean }> {
  const { total, more } = await findPages(siteId, { ...toPageFilter(filter), sort: "path" });
  return { total, more };
}
