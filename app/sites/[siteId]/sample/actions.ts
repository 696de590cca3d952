"use server";

import * as z from "zod";
import { typedName } from "@/lib/base/fields";
import { sitePath } from "@/lib/base/paths";
import { requestCrawl } from "@/lib/pipeline/requests";
import { SAMPLE_SECTIONS, writeSamplePage } from "@/lib/sample/pages";
import { displayPath } from "@/lib/urls/identity";
import { defineAction } from "@/lib/web/action";

export const saveSamplePage = defineAction({
  permission: "urls.edit",
  input: z.object({
    path: z.string().optional(),
    section: z.enum(SAMPLE_SECTIONS).optional(),
    title: typedName.min(1).max(120),
    text: z.string().trim().min(1).max(5000),
  }),
  async run(page, { site, user }) {
    const path = await writeSamplePage(site, page);
    await requestCrawl(site.id, user);
    return {
      notice: `${displayPath(path)} saved. Mapwright is crawling the site again.`,
      redirect: sitePath(site.id),
    };
  },
});
