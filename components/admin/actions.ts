"use server";

import * as z from "zod";
import { preferencesPatch, savePreferences } from "@/lib/auth/preferences";
import { endSession } from "@/lib/store/accounts/sessions";
import { defineAction } from "@/lib/web/action";
import { setSessionCookie } from "@/lib/web/session";
import { undoActivity } from "@/lib/web/undo";

export const undo = defineAction({
  // What it takes depends on the activity, so undoActivity checks that.
  permission: "signed-in",
  input: z.object({ activityId: z.int() }),
  async run({ activityId }, { user }) {
    const { notice, tone } = await undoActivity(activityId, user);
    return { notice, tone };
  },
});

export const saveScreenOptions = defineAction({
  permission: "signed-in",
  input: preferencesPatch.extend({ screen: z.string().max(200) }),
  async run({ screen, ...patch }, { user }) {
    await savePreferences(user.id, screen, patch);
    return {};
  },
});

export const signOut = defineAction({
  permission: "signed-in",
  async run(_input, { sessionId }) {
    await endSession(sessionId);
    await setSessionCookie("");
    return { redirect: "/sign-in" };
  },
});
