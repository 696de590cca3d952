"use server";

import * as z from "zod";
import { newPassword } from "@/lib/auth/passwords";
import { isSetupToken, needsSetup } from "@/lib/auth/setup-token";
import { CODE_NEEDED, signInWithPassword } from "@/lib/auth/sign-in";
import { createFirstAdministrator, personDetails, timeZoneName } from "@/lib/auth/users";
import { AppError } from "@/lib/base/errors";
import { definePublicAction } from "@/lib/web/action";
import { currentClient, setSessionCookie } from "@/lib/web/session";

export const setUp = definePublicAction({
  input: personDetails.extend({
    password: newPassword,
    timeZone: timeZoneName.catch("UTC"),
    token: z.string().default(""),
  }),
  async run({ token, ...details }) {
    if (!needsSetup())
      return { redirect: "/sign-in", notice: "Mapwright has an administrator already.", tone: "warning" };
    if (!isSetupToken(token)) {
      throw new AppError("wrong-token", { field: "token" });
    }
    await createFirstAdministrator(details);
    const result = await signInWithPassword(details, await currentClient());
    if (result !== CODE_NEEDED) await setSessionCookie(result.token);
    return { redirect: "/" };
  },
});
