"use server";

import * as z from "zod";
import { sitePath } from "@/lib/base/paths";
import { moveAndCrawl } from "@/lib/pipeline/move-site";
import { typedAddress } from "@/lib/sites/locate-site";
import { defineAction } from "@/lib/web/action";

export const moveToNewAddress = defineAction({
  permission: "delivery.edit",
  input: typedAddress.extend({ pages: z.enum(["moved", "stayed"]).optional() }),
  async run(input, { site, user }) {
    const question = await moveAndCrawl(site, input, user);
    if (question) return { data: question, notice: "Not moved yet: see the question below.", tone: "warning" };
    const notice = "Site moved. Check that its delivery and its search engines suit the new URL.";
    return { notice, redirect: sitePath(site.id) };
  },
});
