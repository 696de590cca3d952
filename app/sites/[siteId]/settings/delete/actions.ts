"use server";

import { goneSoon, requestDeletion } from "@/lib/sites/delete";
import { defineAction } from "@/lib/web/action";

export const removeSite = defineAction({
  permission: "site.delete",
  async run(_input, { site, user }) {
    await requestDeletion(site, user);
    const gone = await goneSoon(site.id);
    return { notice: `${site.name} ${gone ? "was" : "is being"} deleted.`, redirect: "/sites" };
  },
});
