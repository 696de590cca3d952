"use server";

import * as z from "zod";
import { authorise } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { describeProblem, isAppError } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { applyImport } from "@/lib/pages/import/apply";
import { ENCODINGS, type Encoding, encodingSamples } from "@/lib/pages/import/encoding";
import { saveImport } from "@/lib/pages/import/imports";
import { unpackList } from "@/lib/pages/import/read-list";
import { reviewList } from "@/lib/pages/import/review";
import { readSetup } from "@/lib/pages/setup/file";
import { applySetup, previewSetup } from "@/lib/pipeline/apply-setup";
import { queueQuickCheck } from "@/lib/pipeline/requests";
import { defineAction } from "@/lib/web/action";

export const previewList = defineAction({
  permission: "urls.edit",
  input: z
    .object({
      purpose: z.enum(["add", "exclude"]),
      text: z.string().default(""),
      file: z.file().optional(),
      encoding: z.enum(Object.keys(ENCODINGS) as Encoding[]).optional(),
    })
    .refine(({ text, file }) => file || text.trim(), {
      path: ["text"],
      error: "Paste some URLs, or choose a file that holds some.",
    })
    .refine(({ text, file }) => !file || !text.trim(), {
      path: ["text"],
      error: "Give either pasted URLs or a file.",
    }),
  async run({ purpose, text, file, encoding }, { site }) {
    const bytes = file ? Buffer.from(await file.arrayBuffer()) : Buffer.from(text);
    try {
      const review = await reviewList(site, purpose, bytes, file && encoding);
      const importId = await saveImport(site.id, purpose, file?.name ?? "", review);
      return { redirect: sitePath(site.id, `/import/${importId}`) };
    } catch (error) {
      if (!isAppError(error, "not-unicode")) throw error;
      return { notice: describeProblem(error.problem), tone: "warning", data: encodingSamples(unpackList(bytes)) };
    }
  },
});

export const importList = defineAction({
  permission: "urls.edit",
  input: z.object({ importId: z.int(), approval: z.string() }),
  async run({ importId, approval }, { site, user }) {
    const { toCheck, ...done } = await applyImport(site, importId, user, { approval });
    if (toCheck) await queueQuickCheck(site.id, toCheck, user);
    return { ...done, redirect: sitePath(site.id, "/urls") };
  },
});

export const applySetupFile = defineAction({
  permission: "site.settings",
  input: z.object({
    file: z.file(),
    siteIds: z.array(z.int()).min(1),
    settings: z.boolean(),
    rules: z.enum(["add", "replace", "keep"]),
    /** From the preview that the editor saw. Without it, the answer is a preview. */
    approval: z.string().optional(),
  }),
  async run({ file, siteIds, settings, rules, approval }, { user }) {
    for (const id of siteIds) authorise(user, "site.settings", id);
    const setup = readSetup(Buffer.from(await file.arrayBuffer()));
    const request = { siteIds, setup, settings, rules, mayChangeSpeed: can(user, "speed.edit") };
    if (!approval) return { data: await previewSetup(request) };
    const { preview, ...done } = await applySetup(request, approval, user);
    return { ...done, data: preview };
  },
});
