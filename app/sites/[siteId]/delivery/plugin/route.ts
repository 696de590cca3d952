import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";
import { pluginZip } from "@/lib/wordpress/plugin-zip";

export const GET = defineRoute({
  permission: "site.view",
  handle: () => attachmentResponse("mapwright-wordpress.zip", pluginZip(), "application/zip"),
});
