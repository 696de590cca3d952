import { AppError } from "@/lib/base/errors";
import { wordPressPluginZip } from "@/lib/deliver/snippets/wordpress";
import { deliveryState } from "@/lib/deliver/state";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  handle({ site }) {
    if (!deliveryState(site).siteFiles) throw new AppError("site-files-unchecked");
    return attachmentResponse("mapwright-wordpress.zip", wordPressPluginZip(site), "application/zip");
  },
});
