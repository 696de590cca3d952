import * as z from "zod";
import type { Permission } from "../../auth/permissions";
import type { Session } from "../../auth/sessions";
import { tokenUser } from "../../auth/tokens";
import { AppError } from "../../base/errors";
import { admit, type Granted, mark } from "../guard";
import { definePublicRoute } from "../route";
import { readBody, readQuery } from "./input";

export const API_ROOT = "/api/v1";

/** All that the OpenAPI document says of an endpoint. */
export interface Description {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Under the API's root. It can hold `{siteId}` and `{id}`. */
  path: string;
  summary: string;
  permission: Permission;
  query?: z.ZodObject;
  body?: z.ZodType;
  status?: 202;
  returns: z.ZodType;
}

interface Definition<P extends Permission, Query, Body, Returns> extends Description {
  permission: P;
  query?: Query & z.ZodObject;
  body?: Body & z.ZodType;
  returns: Returns & z.ZodType;
  run(
    context: Granted<P> & { id: number; query: z.output<Query>; body: z.output<Body> },
  ): z.input<Returns> | Promise<z.input<Returns>>;
}

export type Endpoint = ReturnType<typeof definePublicRoute> & { description: Description };

const NOTHING = z.strictObject({});

function noSuchAddress(): AppError {
  const remedy = `The endpoints are described at ${API_ROOT}/openapi.json.`;
  return new AppError("no-such-address", { message: "The API has no such endpoint.", remedy });
}

/** Cookies count for nothing here, so no other site can make a signed-in browser act through the API. */
async function bearerOf(request: Request): Promise<Session> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  const user = token && (await tokenUser(token));
  if (user) return { id: "", user };
  throw new AppError("signed-out", {
    message: token ? "That token is wrong, or has been revoked." : "The request has no token.",
    remedy: "Create one under API Tokens, beside your profile, and send it as “Authorization: Bearer TOKEN”.",
  });
}

/** A route of the REST API. Its answer passes through `returns`, so nothing leaves that the document doesn't name. */
export function defineEndpoint<P extends Permission, Query, Body, Returns>(
  definition: Definition<P, Query, Body, Returns>,
): Endpoint {
  const route = definePublicRoute({
    params: z.object({ siteId: z.string().optional(), id: z.string().default("0") }),
    async handle({ request, params }) {
      const granted = await admit(definition.permission, params.siteId, () => bearerOf(request));
      if (!/^\d{1,15}$/.test(params.id)) throw noSuchAddress();
      const query = readQuery(definition.query ?? NOTHING, request) as z.output<Query>;
      const body = (await readBody(definition.body ?? NOTHING, request)) as z.output<Body>;
      const result = await definition.run(Object.assign({ id: Number(params.id), query, body }, granted));
      const answer = definition.returns.safeParse(result);
      // Not a ZodError, which would blame the request.
      if (!answer.success) throw new Error(`${definition.path} broke its own schema: ${answer.error.message}`);
      return Response.json(answer.data, { status: definition.status });
    },
  });
  const endpoint: typeof route = async (request, context) => {
    const response = await route(request, context);
    response.headers.set("cache-control", "no-store");
    response.headers.set("x-content-type-options", "nosniff");
    if (response.status === 401) response.headers.set("www-authenticate", "Bearer");
    return response;
  };
  return Object.assign(mark(endpoint, definition.permission), { description: definition });
}

/** Answers in JSON where Next.js would show its page. */
export const unknownEndpoint = definePublicRoute({
  handle() {
    throw noSuchAddress();
  },
});
