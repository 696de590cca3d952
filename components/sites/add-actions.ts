"use server";

import { sitePath } from "@/lib/base/paths";
import { addSite } from "@/lib/pipeline/add-site";
import { trySample } from "@/lib/sample/sample";
import { typedAddress } from "@/lib/sites/locate-site";
import { siteName } from "@/lib/sites/site";
import { defineAction } from "@/lib/web/action";

export const createSite = defineAction({
  permission: "sites.add",
  input: typedAddress.extend({ name: siteName.optional() }),
  async run(input, { user }) {
    const result = await addSite(input, user);
    if ("ask" in result) return { data: result, notice: "Not added yet: see the question below.", tone: "warning" };
    const redirect = sitePath(result.id);
    return result.created
      ? { notice: "Site added.", redirect }
      : { notice: "That site has been added before. Here it is.", tone: "info", redirect };
  },
});

export const startSample = defineAction({
  permission: "sites.add",
  run: async (_input, { user }) => ({ redirect: sitePath(await trySample(user)) }),
});
