"use server";

import * as z from "zod";
import { BULK_COMMANDS, runOnSites } from "@/lib/pipeline/bulk";
import { listSites, SITE_STATUSES } from "@/lib/status/site-list";
import { defineAction } from "@/lib/web/action";

/** Each site's own permission is checked as well. */
export const actOnSites = defineAction({
  permission: "signed-in",
  input: z.object({
    command: z.enum(BULK_COMMANDS),
    ids: z.array(z.int()).default([]),
    all: z.boolean().default(false),
    filter: z.object({ s: z.string(), status: z.enum(SITE_STATUSES).optional() }).default({ s: "" }),
  }),
  async run({ command, ids, all, filter }, { user }) {
    return runOnSites(command, all ? (await listSites(user, filter)).rows.map(({ site }) => site.id) : ids, user);
  },
});
