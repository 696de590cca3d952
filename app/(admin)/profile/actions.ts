"use server";

import { headers } from "next/headers";
import * as z from "zod";
import { confirmPassword, newPassword, setPassword, typedPassword } from "@/lib/auth/passwords";
import { setWantsDigest } from "@/lib/auth/preferences";
import { personDetails, recordUserActivity, timeZoneName } from "@/lib/auth/users";
import { plural } from "@/lib/base/words";
import { endSessionsOf } from "@/lib/store/accounts/sessions";
import { updateProfile } from "@/lib/store/accounts/users";
import { defineAction } from "@/lib/web/action";
import { clientAddress } from "@/lib/web/connection";
import { profileRevision } from "@/lib/web/form-revisions";

export const saveProfile = defineAction({
  permission: "signed-in",
  input: z.object({ name: personDetails.shape.name, timeZone: timeZoneName, digest: z.boolean().optional() }),
  edits: { name: "user", revision: (_, { user }) => profileRevision(user) },
  async run({ digest, ...profile }, { user }) {
    await updateProfile(user.id, profile);
    if (digest !== undefined) await setWantsDigest(user.id, digest);
    if (profile.name !== user.name)
      await recordUserActivity(user, `Changed their name from ${user.name} to ${profile.name}.`);
    return { notice: "Profile saved." };
  },
});

export const changePassword = defineAction({
  permission: "signed-in",
  input: z.object({ current: typedPassword, password: newPassword }),
  async run({ current, password }, { user, sessionId }) {
    await confirmPassword(user, current, clientAddress(await headers()));
    await setPassword(user, password, sessionId);
    await recordUserActivity(user, "Changed their password.");
    return { notice: "Password changed. You are signed out everywhere else, and any API tokens of yours are revoked." };
  },
});

export const endOtherSessions = defineAction({
  permission: "signed-in",
  run: async (_input, { user, sessionId }) => ({
    notice: `${plural(await endSessionsOf(user.id, sessionId), "other session")} ended.`,
  }),
});
