import { urlsCsv } from "@/lib/pages/csv/urls";
import { urlFilter } from "@/lib/pages/list/filter";
import { csvDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  search: urlFilter,
  handle: ({ site, search }) => csvDownload(site, "urls", urlsCsv(site, search)),
});
