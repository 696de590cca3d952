import * as z from "zod";
import { streamStored } from "@/lib/files/store";
import { getFile } from "@/lib/publish/versions/contents";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  params: z.object({ name: z.string() }),
  search: z.object({ version: z.int().optional() }),
  handle({ site, params, search }) {
    const { file } = getFile(site.id, params.name, search.version);
    return attachmentResponse(file.name, streamStored(file.hash));
  },
});
