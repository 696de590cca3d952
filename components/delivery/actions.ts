"use server";

import * as z from "zod";
import { agreeToReplace, forgetHostKey, testChoice } from "@/lib/deliver/choose";
import { deliveryMethod, deliverySecret } from "@/lib/deliver/method";
import { requestDelivery, requestLiveCheck } from "@/lib/pipeline/requests";
import { storeDelivery } from "@/lib/pipeline/save-settings";
import { defineAction } from "@/lib/web/action";
import { deliveryRevision } from "@/lib/web/form-revisions";

/** With `test`, it tries what was typed and saves nothing. */
export const saveDelivery = defineAction({
  permission: "delivery.edit",
  input: z.object({
    method: deliveryMethod,
    secret: deliverySecret.optional(),
    allowPrivate: z.boolean(),
    test: z.boolean().optional(),
  }),
  edits: {
    name: "delivery",
    revision: ({ test }, { site }) => (test ? undefined : deliveryRevision(site)),
    together: [["method", "secret", "storedSecret", "allowPrivate"]],
  },
  async run({ test, ...choice }, { site, user }) {
    if (test) {
      const place = await testChoice(site, choice);
      return {
        notice: `The connection works: Mapwright can write, read and delete files in ${place}.`,
        data: { place },
      };
    }
    return { notice: await storeDelivery(site, choice, user) };
  },
});

export const checkNow = defineAction({
  permission: "site.publish",
  async run(_input, { site, user }) {
    await requestLiveCheck(site.id, user);
    return {};
  },
});

export const deliverNow = defineAction({
  permission: "site.publish",
  async run(_input, { site, user }) {
    await requestDelivery(site.id, user);
    return {};
  },
});

export const replaceFiles = defineAction({
  permission: "delivery.edit",
  input: z.object({ names: z.array(z.string()).min(1) }),
  async run({ names }, { site, user }) {
    await agreeToReplace(site, names, user);
    await requestDelivery(site.id, user);
    return { notice: "Mapwright keeps a copy of what it replaces, on this screen." };
  },
});

export const forgetKey = defineAction({
  permission: "delivery.edit",
  async run(_input, { site, user }) {
    await forgetHostKey(site, user);
    return { notice: "The server's key is forgotten. The next connection remembers the one that it shows then." };
  },
});
