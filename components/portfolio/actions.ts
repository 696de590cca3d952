"use server";

import * as z from "zod";
import { AppError } from "@/lib/base/errors";
import { applyDefaults, previewDefaults } from "@/lib/pipeline/defaults/apply";
import { readDefaults, saveDefaults, siteDefaults } from "@/lib/pipeline/defaults/defaults";
import { DEFAULT_PARTS } from "@/lib/pipeline/defaults/plan";
import { siteChoices } from "@/lib/status/site-list";
import { defineAction } from "@/lib/web/action";

export const saveSiteDefaults = defineAction({
  permission: "settings.manage",
  input: siteDefaults,
  edits: { name: "site-defaults", revision: readDefaults },
  async run(input, { user }) {
    await saveDefaults(input, user);
    return { notice: "Defaults saved. Sites that you add from now on get them." };
  },
});

/** It is sent twice: for the preview, then with that preview's approval. */
export const applySiteDefaults = defineAction({
  permission: "settings.manage",
  input: z.object({
    which: z.enum(["all", "tag", "chosen"]),
    tag: z.string().optional(),
    siteIds: z.array(z.int()).default([]),
    parts: z.array(z.enum(DEFAULT_PARTS)).min(1, "Tick at least one part."),
    approval: z.string().optional(),
  }),
  async run({ which, tag = "", siteIds, parts, approval }, { user }) {
    const chosen = (await siteChoices(user)).filter(
      ({ id, tags }) => which === "all" || (which === "tag" ? tags.includes(tag) : siteIds.includes(id)),
    );
    if (chosen.length === 0)
      throw new AppError("invalid-input", {
        message: "No site is chosen.",
        remedy: "Choose at least one.",
        field: "which",
      });
    const request = { siteIds: chosen.map(({ id }) => id), parts };
    if (!approval) return { data: await previewDefaults(request) };
    const { preview, ...done } = await applyDefaults(request, approval, user);
    return { ...done, data: preview };
  },
});
