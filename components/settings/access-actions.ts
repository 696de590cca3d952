"use server";

import * as z from "zod";
import { fromWallClock } from "@/lib/base/clock";
import { typedName } from "@/lib/base/fields";
import { saveAccess, setAllowPrivate } from "@/lib/sites/edit";
import { recordSettingsChange } from "@/lib/sites/settings-log";
import { defineAction } from "@/lib/web/action";
import { accessRevision } from "@/lib/web/form-revisions";

export const saveAccessSettings = defineAction({
  permission: "credentials.edit",
  input: z.object({
    user: typedName,
    password: z.string(),
    headers: z.string().max(16_000),
    expires: z.iso.date("Give a date.").nullable(),
    allowPrivate: z.boolean(),
  }),
  edits: {
    name: "access",
    revision: (_, { site }) => accessRevision(site),
    together: [
      ["user", "password", "headers", "expires", "storedSecret", "server"],
      ["allowPrivate", "server"],
    ],
  },
  async run({ expires, allowPrivate, ...typed }, { site, user }) {
    const expiresAt = expires ? fromWallClock(Date.parse(expires), site.settings.general.timeZone) : undefined;
    await saveAccess(site, { ...typed, expiresAt });
    await setAllowPrivate(site, allowPrivate);
    await recordSettingsChange(site, user, "access");
    return { notice: "Settings saved." };
  },
});
