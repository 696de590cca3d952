"use server";

import * as z from "zod";
import { describeProblem, isAppError } from "@/lib/base/errors";
import { agreeToReplace, chooseDelivery, forgetHostKey } from "@/lib/deliver/choose";
import { testConnection } from "@/lib/deliver/deliver";
import { deliveryMethod, deliverySecret, isUpload } from "@/lib/deliver/method";
import { queueReaddress } from "@/lib/pipeline/file-addresses";
import { queueDelivery, requestDelivery } from "@/lib/pipeline/requests";
import { reloadSite, type Site } from "@/lib/sites/site";
import { defineAction, type Outcome } from "@/lib/web/action";
import { deliveryRevision } from "@/lib/web/form-revisions";

async function tryConnection(site: Site): Promise<Outcome<undefined>> {
  try {
    await testConnection(site);
    return { notice: "Delivery saved. The connection works." };
  } catch (error) {
    if (!isAppError(error)) throw error;
    if (error.problem.kind === "locked") return { notice: "Delivery saved. It is running now: see Status." };
    return { notice: `Saved, but the connection does not work. ${describeProblem(error.problem)}`, tone: "error" };
  }
}

export const saveDelivery = defineAction({
  permission: "delivery.edit",
  input: z.object({ method: deliveryMethod, secret: deliverySecret.optional(), allowPrivate: z.boolean() }),
  edits: {
    name: "delivery",
    revision: (_, { site }) => deliveryRevision(site),
    together: [["method", "secret", "storedSecret", "allowPrivate"]],
  },
  async run(choice, { site, user }) {
    const { moved } = await chooseDelivery(site, choice, user);
    const outcome = isUpload(choice.method) ? await tryConnection(reloadSite(site)) : { notice: "Delivery saved." };
    // Files that move are written again first, and then delivered.
    await (moved ? queueReaddress(site.id) : queueDelivery(site.id, user));
    return outcome;
  },
});

export const testDelivery = defineAction({
  permission: "delivery.edit",
  run: async (_input, { site }) => ({
    notice: `The connection works: Mapwright can write, read and delete files in ${await testConnection(site)}.`,
  }),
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
