"use server";

import * as z from "zod";
import { typedPassword } from "@/lib/auth/passwords";
import { CODE_NEEDED, signInWithPassword } from "@/lib/auth/sign-in";
import { typedCode } from "@/lib/auth/two-factor-codes";
import { definePublicAction, type Outcome } from "@/lib/web/action";
import { returnPath } from "@/lib/web/origin";
import { currentClient, setSessionCookie } from "@/lib/web/session";

export const signIn = definePublicAction({
  input: z.object({
    email: z.string().trim().toLowerCase().min(1).max(254),
    password: typedPassword,
    code: typedCode.optional(),
    next: z.string().default("/"),
  }),
  async run({ next, ...typed }): Promise<Outcome<{ codeNeeded: true }>> {
    const result = await signInWithPassword(typed, await currentClient());
    if (result === CODE_NEEDED) return { data: { codeNeeded: true } };
    await setSessionCookie(result.token);
    return { redirect: returnPath(next), notice: result.warning, tone: "warning" };
  },
});
