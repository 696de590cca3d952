"use server";

import * as z from "zod";
import { acceptInvitation } from "@/lib/auth/invitations";
import { newPassword } from "@/lib/auth/passwords";
import { timeZoneName } from "@/lib/auth/users";
import { updateProfile } from "@/lib/store/accounts/users";
import { definePublicAction } from "@/lib/web/action";
import { signInWith } from "@/lib/web/session";

export const choosePassword = definePublicAction({
  input: z.object({ token: z.string(), password: newPassword, timeZone: timeZoneName.catch("UTC") }),
  async run({ token, password, timeZone }) {
    const user = await acceptInvitation(token, password);
    if (user.timeZone === "UTC") await updateProfile(user.id, { timeZone });
    await signInWith(user.email, password);
    return { redirect: "/", notice: "Your password is saved, and you are signed in." };
  },
});
