import { writeSetup } from "@/lib/pages/setup/file";
import { jsonDownload } from "@/lib/web/download";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.settings",
  handle: async ({ site }) => jsonDownload(site, "settings-and-rules", await writeSetup(site)),
});
