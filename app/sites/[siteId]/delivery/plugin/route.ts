import { wordPressPluginZip } from "@/lib/deliver/snippets/wordpress";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  handle: ({ site }) => attachmentResponse("mapwright-wordpress.zip", wordPressPluginZip(site), "application/zip"),
});
