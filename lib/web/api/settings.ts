import * as z from "zod";
import { authorise, type User } from "../../auth/access";
import { can } from "../../auth/permissions";
import { filesForm } from "../../publish/files/settings";
import { siteSettings } from "../../settings/site-settings";
import { fileSettings } from "../../sitemaps/file-settings";
import { describeAccess } from "../../sites/edit";
import { reloadSite, type Site } from "../../sites/site";
import { tagsOf } from "../../sites/tags";
import { accessRevision } from "../form-revisions";
import { defineEndpoint } from "./endpoint";
import { withFormLocks } from "./patch";
import { savesFor, settingsPatch } from "./settings-forms";

const FOR_ADMINISTRATORS = "Only administrators are given this.";

const settings = siteSettings.pick({ crawl: true, listing: true, dates: true, guard: true, monitoring: true }).extend({
  general: z.object({
    name: z.string(),
    tags: z.array(z.string()),
    timeZone: z.string(),
    publicUrl: z.string().optional().describe(FOR_ADMINISTRATORS),
  }),
  files: filesForm.extend(fileSettings.pick({ sections: true, extraFeeds: true }).shape),
  speed: siteSettings.shape.speed.unwrap().optional().describe(FOR_ADMINISTRATORS),
  access: z
    .object({
      user: z.string(),
      hasPassword: z.boolean(),
      headers: z.array(z.object({ name: z.string() })),
      expires: z.iso.date().nullable(),
      allowPrivate: z.boolean(),
    })
    .optional()
    .describe(FOR_ADMINISTRATORS),
});

function accessOf(site: Site): z.input<typeof settings>["access"] {
  const { headers, ...access } = describeAccess(site);
  return {
    ...access,
    headers: headers.match(/^[^:\n]+/gm)?.map((name) => ({ name })) ?? [],
    expires: accessRevision(site).expires || null,
    allowPrivate: Boolean(site.allowPrivate),
  };
}

/** What the Settings screen shows this user. */
function settingsOf(site: Site, user: User): z.input<typeof settings> {
  const { general, speed } = site.settings;
  return {
    ...site.settings,
    general: {
      ...general,
      name: site.name,
      tags: tagsOf(site.id),
      publicUrl: can(user, "delivery.edit") ? general.publicUrl : undefined,
    },
    speed: can(user, "speed.edit") ? speed : undefined,
    access: can(user, "credentials.edit") ? accessOf(site) : undefined,
  };
}

export const settingsEndpoints = {
  getSettings: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/settings",
    summary: "Give a site's settings",
    permission: "site.settings",
    returns: settings,
    run: ({ site, user }) => settingsOf(site, user),
  }),
  changeSettings: defineEndpoint({
    method: "PATCH",
    path: "/sites/{siteId}/settings",
    summary: "Change the settings that are named. Only administrators may name speed, access or general.publicUrl",
    permission: "site.settings",
    body: settingsPatch,
    returns: settings.extend({
      warnings: z.array(z.string()).describe("Patterns that were saved, and select no page."),
    }),
    run({ site: given, user, body }) {
      const saves = savesFor(body);
      for (const { permission } of saves) authorise(user, permission, given.id);
      return withFormLocks(given, [...new Set(saves.map(({ lock }) => lock))].sort(), async (site) => {
        for (const { check } of saves) await check?.(site);
        const warnings: string[] = [];
        for (const form of saves) {
          await form.save(reloadSite(site), user);
          warnings.push(...((await form.warnings?.(site)) ?? []));
        }
        return { ...settingsOf(reloadSite(site), user), warnings };
      });
    },
  }),
};
