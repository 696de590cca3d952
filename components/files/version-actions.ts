"use server";

import * as z from "zod";
import { sitePath } from "@/lib/base/paths";
import { requestRestore } from "@/lib/pipeline/requests";
import { defineAction } from "@/lib/web/action";

export const restore = defineAction({
  permission: "versions.restore",
  input: z.object({ number: z.int() }),
  async run({ number }, { site, user }) {
    await requestRestore(site.id, number, user);
    return { redirect: sitePath(site.id, "/versions") };
  },
});
