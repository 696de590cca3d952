"use server";

import * as z from "zod";
import { sitePath } from "@/lib/base/paths";
import { changeCleanup } from "@/lib/pages/cleanup/edit";
import { cleanupChange } from "@/lib/pages/cleanup/plan";
import { defineAction } from "@/lib/web/action";
import { homeOf } from "./links";

export const decideCleanup = defineAction({
  permission: "urls.edit",
  input: cleanupChange.extend({ approval: z.string().optional(), thenLeave: z.boolean().default(false) }),
  async run({ thenLeave, ...request }, { site, user }) {
    const result = await changeCleanup(site, request, user);
    const isDone = thenLeave && result.undoId !== undefined;
    return isDone ? { ...result, redirect: sitePath(site.id, homeOf(request)) } : result;
  },
});
