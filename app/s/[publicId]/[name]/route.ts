import * as z from "zod";
import { servedFile } from "@/lib/publish/versions/contents";
import { servedResponse } from "@/lib/web/file-response";
import { definePublicRoute } from "@/lib/web/route";

export const GET = definePublicRoute({
  params: z.object({ publicId: z.string(), name: z.string() }),
  handle: ({ request, params }) => servedResponse(request, servedFile(params.publicId, params.name)),
});
