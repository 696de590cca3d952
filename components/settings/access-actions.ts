"use server";

import * as z from "zod";
import { typedName } from "@/lib/base/fields";
import { storeAccess } from "@/lib/pipeline/save-settings";
import { expiryTime } from "@/lib/sites/edit";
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
  async run({ expires, ...typed }, { site, user }) {
    return { notice: await storeAccess(site, { ...typed, expiresAt: expiryTime(site, expires) }, user) };
  },
});
