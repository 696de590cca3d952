"use server";

import { plural } from "@/lib/base/words";
import { defineAction } from "@/lib/web/action";
import { installationRevision } from "@/lib/web/form-revisions";
import { installationSettings, saveInstallationSettings } from "@/lib/web/installation";

export const saveSettings = defineAction({
  permission: "settings.manage",
  input: installationSettings,
  edits: {
    name: "installation",
    revision: installationRevision,
    together: [["proxyAddress", "proxyUser", "proxyPassword", "storedSecret"]],
  },
  async run(settings, { user }) {
    const moved = await saveInstallationSettings(settings, user);
    if (moved.length === 0) return { notice: "Settings saved." };
    const notice = `Settings saved. The sitemaps of ${plural(moved.length, "site")} have new URLs: update the robots.txt lines and snippets shown under Delivery.`;
    return { notice, tone: "warning" };
  },
});
