"use server";

import * as z from "zod";
import { preferencesPatch, rowsPerPage, savePreferences } from "@/lib/auth/preferences";
import { siteChoices } from "@/lib/status/site-list";
import { endSession } from "@/lib/store/accounts/sessions";
import { defineAction } from "@/lib/web/action";
import { setSessionCookie } from "@/lib/web/session";
import { undoActivity } from "@/lib/web/undo";

const screenName = z.string().max(200);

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
  input: preferencesPatch.extend({ screen: screenName }),
  async run({ screen, ...patch }, { user }) {
    await savePreferences(user.id, screen, patch);
    return {};
  },
});

export const saveRowsPerPage = defineAction({
  permission: "signed-in",
  input: z.object({ screen: screenName, perPage: rowsPerPage }),
  async run({ screen, perPage }, { user }) {
    await savePreferences(user.id, screen, { perPage });
    return {};
  },
});

export const signOut = defineAction({
  permission: "any-session",
  async run(_input, { sessionId }) {
    await endSession(sessionId);
    await setSessionCookie("");
    return { redirect: "/sign-in" };
  },
});

/** Asked for when the switcher opens, so that no screen carries the whole list and it is never out of date. */
export const sitesToSwitchTo = defineAction({
  permission: "signed-in",
  quiet: true,
  run: async (_input, { user }) => ({ data: await siteChoices(user) }),
});
