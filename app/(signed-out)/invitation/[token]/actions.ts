"use server";

import * as z from "zod";
import { newPassword } from "@/lib/auth/passwords";
import { signInWithLink } from "@/lib/auth/sign-in";
import { typedCode } from "@/lib/auth/two-factor-codes";
import { timeZoneName } from "@/lib/auth/users";
import { updateProfile } from "@/lib/store/accounts/users";
import { definePublicAction } from "@/lib/web/action";
import { currentClient, setSessionCookie } from "@/lib/web/session";

export const choosePassword = definePublicAction({
  input: z.object({
    token: z.string(),
    password: newPassword,
    code: typedCode.optional(),
    timeZone: timeZoneName.catch("UTC"),
  }),
  async run({ timeZone, ...typed }) {
    const { user, token, warning = "" } = await signInWithLink(typed, await currentClient());
    if (user.timeZone === "UTC") await updateProfile(user.id, { timeZone });
    await setSessionCookie(token);
    return { redirect: "/", notice: `Your password is saved, and you are signed in. ${warning}`.trim() };
  },
});
