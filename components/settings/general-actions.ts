"use server";

import * as z from "zod";
import { generalForm, storeGeneral, storePublicUrl } from "@/lib/pipeline/save-settings";
import { defineAction } from "@/lib/web/action";
import { generalRevision } from "@/lib/web/form-revisions";

export const saveGeneralSettings = defineAction({
  permission: "site.settings",
  input: generalForm,
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  run: async (form, { site, user }) => ({ notice: await storeGeneral(site, form, user) }),
});

export const savePublicUrl = defineAction({
  permission: "delivery.edit",
  input: z.object({ publicUrl: z.string() }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run({ publicUrl }, { site, user }) {
    return { notice: await storePublicUrl(site, publicUrl, user) };
  },
});
