import * as z from "zod";
import { getDraft } from "@/lib/pages/import/drafts";
import { refusalsCsv } from "@/lib/pages/list/csv";
import { csvDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "urls.edit",
  params: z.object({ importId: z.int() }),
  handle: async ({ site, params }) =>
    csvDownload(site, "not-taken", refusalsCsv(site.id, (await getDraft(site.id, params.importId)).id)),
});
