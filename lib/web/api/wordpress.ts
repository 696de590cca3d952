import * as z from "zod";
import { createPairingCode, unpair } from "../../wordpress/pairing";
import { defineEndpoint } from "./endpoint";
import { time } from "./schemas";

export const wordPressEndpoints = {
  createPairingCode: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/wordpress/pairing",
    summary: "Make a code that pairs the site's WordPress plugin",
    permission: "delivery.edit",
    returns: z.object({ code: z.string().describe("Good once. It ends any earlier code."), expiresAt: time }),
    run: ({ site, user }) => createPairingCode(site, user),
  }),
  unpairWordPress: defineEndpoint({
    method: "DELETE",
    path: "/sites/{siteId}/wordpress/pairing",
    summary: "End the pairing with the site's WordPress plugin",
    permission: "delivery.edit",
    returns: z.object({ told: z.boolean().describe("If not, the plugin stops serving at its next report.") }),
    run: async ({ site, user }) => ({ told: await unpair(site, user) }),
  }),
};
