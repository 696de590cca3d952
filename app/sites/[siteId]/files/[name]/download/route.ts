import * as z from "zod";
import { getFile } from "@/lib/publish/contents";
import { publishedFile } from "@/lib/publish/versions";
import { downloadResponse } from "@/lib/web/file-response";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  params: z.object({ name: z.string() }),
  search: z.object({ version: z.int().optional() }),
  handle: ({ request, site, params, search }) =>
    downloadResponse(request, publishedFile(getFile(site.id, params.name, search.version).file)),
});
