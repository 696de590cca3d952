import * as z from "zod";
import { refusalsCsv } from "@/lib/pages/csv/refused-lines";
import { getImport } from "@/lib/pages/import/imports";
import { csvDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "urls.edit",
  params: z.object({ importId: z.int() }),
  handle: async ({ site, params }) =>
    csvDownload(site, "not-taken", refusalsCsv(site.id, (await getImport(site.id, params.importId)).id)),
});
