import { liveZip } from "@/lib/deliver/zip";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  handle({ site }) {
    const { name, body } = liveZip(site);
    return attachmentResponse(name, body, "application/zip");
  },
});
