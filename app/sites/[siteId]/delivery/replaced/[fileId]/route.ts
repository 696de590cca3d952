import * as z from "zod";
import { AppError } from "@/lib/base/errors";
import { findReplacedFile } from "@/lib/store/deliver/replaced-files";
import { attachmentResponse } from "@/lib/web/attachment";
import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "delivery.edit",
  params: z.object({ fileId: z.int() }),
  async handle({ site, params }) {
    const file = await findReplacedFile(site.id, params.fileId);
    if (file) return attachmentResponse(file.name, file.body);
    throw new AppError("no-such-file", {
      message: "That copy is not here.",
      remedy: "Pick one on the Delivery screen.",
    });
  },
});
