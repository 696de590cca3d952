import { changesCsv } from "@/lib/pages/csv/changes";
import { changeQuery } from "@/lib/pages/history/change-log";
import { csvDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  search: changeQuery,
  handle: ({ site, search }) => csvDownload(site, "changes", changesCsv(site, search)),
});
