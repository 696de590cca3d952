import { unstable_rethrow } from "next/navigation";
import * as z from "zod";
import type { Permission } from "../auth/permissions";
import type { ErrorKind } from "../base/error-kinds";
import { AppError, httpStatusOf, isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import { coerceFormValue, parseQuery } from "./form-data";
import { admit, type Granted, mark } from "./guard";
import { fieldMessages } from "./issues";
import { isSameOrigin } from "./origin";

type Route = (request: Request, context: { params: Promise<unknown> }) => Promise<Response>;

interface Definition<Params extends z.ZodType, Search extends z.ZodType, Context> {
  params?: Params;
  search?: Search;
  handle(
    context: Context & { request: Request; params: z.output<Params>; search: z.output<Search> },
  ): Response | Promise<Response>;
}

const pathParameters = z.record(z.string(), z.union([z.string(), z.array(z.string())])).catch({});

function errorResponse(error: unknown): Response {
  unstable_rethrow(error);
  if (error instanceof z.ZodError) {
    const kind: ErrorKind = "invalid-input";
    const problem = { kind, message: "The request is not valid.", fields: fieldMessages(error) };
    return Response.json({ error: problem }, { status: httpStatusOf(kind) });
  }
  if (!isAppError(error)) log.error("route.failed", { error });
  const { kind, message, remedy } = problemOf(error);
  return Response.json({ error: { kind, message, remedy } }, { status: httpStatusOf(kind) });
}

function createRoute<Params extends z.ZodType, Search extends z.ZodType, Context>(
  definition: Definition<Params, Search, Context>,
  enter: (request: Request, siteId: unknown) => Promise<Context>,
): Route {
  const paramsSchema = definition.params ?? z.object({});
  return async (request, route) => {
    try {
      const given = pathParameters.parse(await route.params);
      const context = await enter(request, given.siteId);
      const params = coerceFormValue(paramsSchema).safeParse(given);
      if (!params.success) throw new AppError("no-such-address");
      const search = parseQuery(definition.search ?? z.object({}), new URL(request.url).searchParams);
      if (!search.success) throw search.error;
      const address = { params: params.data as z.output<Params>, search: search.data as z.output<Search> };
      return await definition.handle({ ...context, ...address, request });
    } catch (error) {
      return errorResponse(error);
    }
  };
}

/** A route handler for signed-in users. A site's permission is checked against the `[siteId]` in its path. */
export function defineRoute<P extends Permission, Params extends z.ZodType, Search extends z.ZodType>(
  definition: Definition<Params, Search, Granted<P>> & { permission: P },
): Route {
  const route = createRoute(definition, (request, siteId) => {
    if (["GET", "HEAD"].includes(request.method) || isSameOrigin(request.headers)) {
      return admit(definition.permission, siteId);
    }
    throw new AppError("not-allowed", { message: "That came from another site.", remedy: "Use Mapwright's screens." });
  });
  return mark(route, definition.permission);
}

/** A route handler that needs no session. */
export function definePublicRoute<Params extends z.ZodType, Search extends z.ZodType>(
  definition: Definition<Params, Search, object>,
): Route {
  return mark(
    createRoute(definition, async () => ({})),
    "public",
  );
}
