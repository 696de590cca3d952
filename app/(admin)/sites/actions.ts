"use server";

import * as z from "zod";
import type { User } from "@/lib/auth/access";
import { BULK_COMMANDS, runOnSites, tagManySites } from "@/lib/pipeline/bulk";
import { typedTags } from "@/lib/sites/tags";
import { listSites, SITE_STATUSES } from "@/lib/status/site-list";
import { defineAction } from "@/lib/web/action";

const selection = z.object({
  ids: z.array(z.int()).default([]),
  all: z.boolean().default(false),
  filter: z
    .object({ s: z.string(), status: z.enum(SITE_STATUSES).optional(), tag: z.string().optional() })
    .default({ s: "" }),
});

async function selected({ ids, all, filter }: z.infer<typeof selection>, user: User): Promise<number[]> {
  return all ? (await listSites(user, filter)).rows.map(({ site }) => site.id) : ids;
}

/** Each site's own permission is checked as well. */
export const actOnSites = defineAction({
  permission: "signed-in",
  input: selection.extend({ command: z.enum(BULK_COMMANDS), approved: z.string().optional() }),
  run: async (input, { user }) => runOnSites(input.command, await selected(input, user), user, input.approved),
});

/** Each site's own permission is checked as well. */
export const tagSites = defineAction({
  permission: "signed-in",
  input: selection.extend({ how: z.enum(["add", "remove"]), tags: typedTags }),
  run: async (input, { user }) => tagManySites(await selected(input, user), input.how, input.tags, user),
});

export const chooseForDefaults = defineAction({
  permission: "settings.manage",
  input: selection,
  run: async (input, { user }) => ({
    redirect: `/sites/defaults/apply?sites=${(await selected(input, user)).join("-")}`,
  }),
});
