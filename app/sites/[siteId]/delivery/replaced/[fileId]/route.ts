import * as z from "zod";
import { readReplaced } from "@/lib/deliver/replaced";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "delivery.edit",
  params: z.object({ fileId: z.int() }),
  handle({ site, params }) {
    const { name, body } = readReplaced(site.id, params.fileId);
    return attachmentResponse(name, new Uint8Array(body));
  },
});
