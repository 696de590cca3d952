import * as z from "zod";
import type { User } from "../../auth/access";
import { can } from "../../auth/permissions";
import { agreeToReplace, forgetHostKey, testChoice } from "../../deliver/choose";
import { deliverySetup } from "../../deliver/setup";
import { deliveryState } from "../../deliver/state";
import { requestDelivery, requestLiveCheck } from "../../pipeline/requests";
import { storeDelivery } from "../../pipeline/save-settings";
import { fileUrl } from "../../publish/versions/versions";
import { reloadSite, type Site } from "../../sites/site";
import { anyMethod, choiceFrom, deliveryPatch } from "./delivery-choice";
import { defineEndpoint } from "./endpoint";
import { job, jobOf } from "./jobs";
import { withFormLocks } from "./patch";
import { notice, time } from "./schemas";

const check = z.object({ url: z.string(), state: z.string(), detail: z.string() });

const delivery = z.object({
  kind: anyMethod.shape.kind,
  status: z.enum(["live", "not-yet", "different", "missing", "unpublished", "unchecked", "failed"]),
  summary: z.string(),
  next: z.string().nullable(),
  problem: z
    .object({ cause: z.string(), message: z.string(), remedy: z.string() })
    .nullable()
    .describe("Why the last delivery failed."),
  place: z.string().nullable().describe("The folder that uploads go to."),
  publicUrl: z.string().nullable().describe("The folder in which the files appear on the web."),
  deliveredVersion: z.int().nullable(),
  deliveredAt: time.nullable(),
  verifiedVersion: z.int().nullable(),
  checkedAt: time.nullable(),
  files: z.array(check.extend({ name: z.string() })),
  robots: check.nullable(),
  keyFile: check,
  inTheWay: z.array(z.string()).describe("Somebody else's files, which stop the delivery until they may be replaced."),
  setup: z
    .object({ method: anyMethod, hasSecret: z.boolean(), allowPrivate: z.boolean(), hostKey: z.string().nullable() })
    .optional()
    .describe("Only administrators are given this."),
});

function deliveryOf(site: Site, user: User): z.input<typeof delivery> {
  const [setup, state] = [deliverySetup(site), deliveryState(site)];
  const publicUrl = state.abilities.carriesFiles ? fileUrl(site, "") : null;
  return { ...setup, ...state, publicUrl, setup: can(user, "delivery.edit") ? setup : undefined };
}

export const deliveryEndpoints = {
  getDelivery: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/delivery",
    summary: "Say how the files reach the site, and whether they were seen there",
    permission: "site.view",
    returns: delivery,
    run: ({ site, user }) => deliveryOf(site, user),
  }),
  changeDelivery: defineEndpoint({
    method: "PATCH",
    path: "/sites/{siteId}/delivery",
    summary: "Change the fields that are named, then deliver. An upload is saved only if its connection works",
    permission: "delivery.edit",
    body: deliveryPatch,
    returns: delivery,
    run: ({ site: given, user, body }) =>
      withFormLocks(given, ["delivery"], async (site) => {
        await storeDelivery(site, choiceFrom(site, body), user);
        return deliveryOf(reloadSite(site), user);
      }),
  }),
  testDelivery: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/delivery/test",
    summary: "Test an upload's connection, with any changes that are named, and save nothing",
    permission: "delivery.edit",
    body: deliveryPatch,
    returns: z.object({ place: z.string().describe("The folder in which a file was written, read and deleted.") }),
    run: ({ site: given, body }) =>
      withFormLocks(given, ["delivery"], async (site) => ({ place: await testChoice(site, choiceFrom(site, body)) })),
  }),
  deliver: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/delivery/send",
    summary: "Deliver the live version again, then verify it",
    permission: "site.publish",
    status: 202,
    returns: job,
    run: async ({ site, user }) => jobOf(site.id, await requestDelivery(site.id, user)),
  }),
  verifyDelivery: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/delivery/verify",
    summary: "Compare the live site with the published files, and upload nothing",
    permission: "site.publish",
    status: 202,
    returns: job,
    run: async ({ site, user }) => jobOf(site.id, await requestLiveCheck(site.id, user)),
  }),
  replaceFiles: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/delivery/replace",
    summary: "Deliver over files that are in the way, keeping a copy of each",
    permission: "delivery.edit",
    body: z.strictObject({ names: z.array(z.string()).min(1) }),
    status: 202,
    returns: job,
    async run({ site, user, body }) {
      await agreeToReplace(site, body.names, user);
      return jobOf(site.id, await requestDelivery(site.id, user));
    },
  }),
  forgetHostKey: defineEndpoint({
    method: "DELETE",
    path: "/sites/{siteId}/delivery/host-key",
    summary: "Forget the SFTP server's key",
    permission: "delivery.edit",
    returns: z.object({ notice }),
    async run({ site, user }) {
      await forgetHostKey(site, user);
      return { notice: "The server's key is forgotten. The next connection remembers the one that it shows then." };
    },
  }),
};
