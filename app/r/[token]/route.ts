import * as z from "zod";
import { definePublicRoute } from "@/lib/web/route";
import { sharedReportResponse } from "@/lib/web/shared-report";

export const GET = definePublicRoute({
  params: z.object({ token: z.string() }),
  search: z.object({ month: z.string().optional() }),
  handle: ({ params, search }) => sharedReportResponse(params.token, search.month),
});
