"use server";

import * as z from "zod";
import { AppError } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { addSite } from "@/lib/pipeline/add-site";
import { answerImport, MOST_LINES, startSiteImport } from "@/lib/pipeline/import-sites";
import { trySample } from "@/lib/sample/sample";
import { typedAddress } from "@/lib/sites/locate-site";
import { readPastedSites } from "@/lib/sites/pasted-sites";
import { siteName } from "@/lib/sites/site";
import { readTags, typedTags } from "@/lib/sites/tags";
import { defineAction } from "@/lib/web/action";

/** One URL is added at once. A list goes to the worker, and its screen follows each line. */
export const createSite = defineAction({
  permission: "sites.add",
  input: typedAddress.extend({
    address: z.string().max(200_000),
    name: siteName.optional(),
    tags: typedTags.default(""),
  }),
  async run(input, { user }) {
    const [lines, tags] = [readPastedSites(input.address), readTags(input.tags)];
    if (lines.length > 1) return { redirect: `/sites/new?list=${await startSiteImport({ lines, tags }, user)}` };
    const outcome = lines[0]?.outcome;
    if (outcome?.state === "refused") throw new AppError("bad-address", { ...outcome.problem, field: "address" });
    const address = outcome?.state === "waiting" ? outcome.typed.address : "";
    const result = await addSite({ ...input, address, tags }, user);
    if ("ask" in result) return { data: result, notice: "Not added yet: see the question below.", tone: "warning" };
    const redirect = sitePath(result.id);
    return result.created
      ? { notice: "Site added.", redirect }
      : { notice: "That site has been added before. Here it is.", tone: "info", redirect };
  },
});

export const answerForSites = defineAction({
  permission: "sites.add",
  input: z.object({
    listId: z.int(),
    ask: z.enum(["folder", "private", "down"]),
    places: z.array(z.int().min(0).max(MOST_LINES)).max(MOST_LINES),
    folder: typedAddress.shape.folder,
  }),
  async run({ listId, ...answer }, { user }) {
    await answerImport(listId, answer, user);
    return {};
  },
});

export const startSample = defineAction({
  permission: "sites.add",
  run: async (_input, { user }) => ({ redirect: sitePath(await trySample(user)) }),
});
