"use server";

import * as z from "zod";
import { generalForm, storeGeneral, storePublicUrl } from "@/lib/pipeline/save-settings";
import { editTags, readTags, typedTags } from "@/lib/sites/tags";
import { defineAction } from "@/lib/web/action";
import { generalRevision } from "@/lib/web/form-revisions";

export const saveGeneralSettings = defineAction({
  permission: "site.settings",
  input: generalForm.extend({ tags: typedTags.optional() }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run({ tags, ...form }, { site, user }) {
    if (tags !== undefined) await editTags([site.id], "replace", readTags(tags), user);
    return { notice: await storeGeneral(site, form, user) };
  },
});

export const savePublicUrl = defineAction({
  permission: "delivery.edit",
  input: z.object({ publicUrl: z.string() }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run({ publicUrl }, { site, user }) {
    return { notice: await storePublicUrl(site, publicUrl, user) };
  },
});
