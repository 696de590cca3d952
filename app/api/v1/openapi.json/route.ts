import { openApiDocument } from "@/lib/web/api/openapi";
import { definePublicRoute } from "@/lib/web/route";

export const GET = definePublicRoute({ handle: () => Response.json(openApiDocument()) });
