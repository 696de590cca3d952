import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import * as z from "zod";
import type { Permission } from "../auth/permissions";
import { readPreferences } from "../auth/preferences";
import { needsSetup } from "../auth/setup-token";
import { httpStatusOf, isAppError } from "../base/errors";
import { coerceFormValue, parseQuery } from "./form-data";
import { admit, type Granted, mark } from "./guard";
import type { Href } from "./href";
import { type ListWindow, PATH_HEADER, setCurrentScreen } from "./screen";

const ROWS_PER_PAGE = 20;

interface PageProps {
  params: Promise<Record<string, string | string[] | undefined>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

interface Definition<Params extends z.ZodType, Search extends z.ZodType, Context, View> {
  params?: Params;
  search?: Search;
  render(context: Context & { params: z.output<Params>; search: z.output<Search> }): View | Promise<View>;
}

const listQuery = z.object({ s: z.string().trim().default(""), page: z.int().min(1).max(1e8).default(1) });

/** The `sort` and `order` parameters of a list, to spread into its `search`. The first column is the default. */
export function sorting<const Column extends string>(
  columns: readonly [Column, ...Column[]],
  order: "asc" | "desc" = "asc",
): { sort: z.ZodDefault<z.ZodType<Column>>; order: z.ZodDefault<z.ZodType<"asc" | "desc">> } {
  const sort: z.ZodType<Column> = z.enum(columns) as z.ZodType as z.ZodType<Column>;
  return {
    sort: sort.default(() => columns[0] as z.util.NoUndefined<Column>),
    order: z.enum(["asc", "desc"]).default(order),
  };
}

function toQuery(record: Awaited<PageProps["params"]>): URLSearchParams {
  return new URLSearchParams(
    Object.entries(record).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one])),
  );
}

async function parseAddress<Params extends z.ZodType, Search extends z.ZodType>(
  schemas: { params?: Params; search?: Search },
  props: PageProps,
): Promise<{ params: z.output<Params>; search: z.output<Search> }> {
  const params = coerceFormValue(schemas.params ?? z.object({})).safeParse(await props.params);
  const search = parseQuery(schemas.search ?? z.object({}), toQuery(await props.searchParams));
  if (!params.success || !search.success) notFound();
  return { params: params.data as z.output<Params>, search: search.data as z.output<Search> };
}

async function requestedAddress(): Promise<string> {
  return (await headers()).get(PATH_HEADER) ?? "/";
}

async function withReturnPath(path: "/sign-in" | "/two-factor"): Promise<Href> {
  const next = await requestedAddress();
  return next === "/" ? path : `${path}?${new URLSearchParams({ next })}`;
}

/** Renders, and turns a refusal or a missing record into the 404 page or a redirect to signing in. */
async function renderOrRefuse<View>(render: () => Promise<View>): Promise<View> {
  try {
    return await render();
  } catch (error) {
    if (!isAppError(error)) throw error;
    if (error.problem.kind === "two-factor-required") redirect(await withReturnPath("/two-factor"));
    const status = httpStatusOf(error.problem.kind);
    if (status === 403 || status === 404) notFound();
    if (status !== 401) throw error;
    if (needsSetup()) redirect("/setup");
    redirect(await withReturnPath("/sign-in"));
  }
}

/** A screen. A site's permission is checked against the `[siteId]` in its path. */
export function definePage<P extends Permission, Params extends z.ZodType, Search extends z.ZodType, View>(
  definition: Definition<Params, Search, Granted<P> & { list: ListWindow }, View> & {
    permission: P;
    /** Until the user chooses. */
    rowsPerPage?: number;
  },
): (props: PageProps) => Promise<View> {
  async function render(props: PageProps): Promise<View> {
    const granted = await admit(definition.permission, (await props.params).siteId);
    const address = await parseAddress(definition, props);
    const path = (await requestedAddress()).split("?")[0] as Href;
    const query = toQuery(await props.searchParams);
    const key = path.replace(/\/\d+(?=\/|$)/g, "/*");
    const preferences = await readPreferences(granted.user.id, key);
    const { s, page } = parseQuery(listQuery, query).data ?? listQuery.parse({});
    const take = preferences.perPage ?? definition.rowsPerPage ?? ROWS_PER_PAGE;
    const list = { s, page, take, skip: (page - 1) * take };
    const search = address.search as Record<string, unknown>;
    setCurrentScreen({ user: granted.user, site: granted.site, path, key, query, search, list, preferences });
    return definition.render(Object.assign({ list }, granted, address));
  }
  return mark((props: PageProps) => renderOrRefuse(() => render(props)), definition.permission);
}

/**
 * A layout, with a check of its own: Next.js renders it beside its page and sends it even when the page refuses.
 * It protects no page, since it is not rendered again when the user moves between them.
 */
export function defineLayout<P extends Permission>(definition: {
  permission: P;
  render(context: Granted<P> & { children: ReactNode }): ReactNode;
}): (props: { params: Promise<{ siteId?: string }>; children: ReactNode }) => Promise<ReactNode> {
  const { permission, render } = definition;
  return mark(
    ({ params, children }) =>
      renderOrRefuse(async () => render({ ...(await admit(permission, (await params).siteId)), children })),
    permission,
  );
}

/** A screen that needs no session. */
export function definePublicPage<Params extends z.ZodType, Search extends z.ZodType, View>(
  definition: Definition<Params, Search, unknown, View>,
): (props: PageProps) => Promise<View> {
  return mark(
    async (props: PageProps): Promise<View> => definition.render(await parseAddress(definition, props)),
    "public",
  );
}
