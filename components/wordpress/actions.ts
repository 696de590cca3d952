"use server";

import { defineAction } from "@/lib/web/action";
import { createPairingCode, unpair } from "@/lib/wordpress/pairing";

export const makePairingCode = defineAction({
  permission: "delivery.edit",
  run: async (_input, { site, user }) => ({ data: await createPairingCode(site, user) }),
});

export const unpairPlugin = defineAction({
  permission: "delivery.edit",
  async run(_input, { site, user }) {
    if (await unpair(site, user)) return { notice: "The plugin is unpaired. WordPress's own sitemap is back." };
    const notice =
      "The plugin is unpaired, but could not be told. Deactivate it, or it goes on serving its last files.";
    return { notice, tone: "warning" };
  },
});
