"use server";

import * as z from "zod";
import { definePublicAction } from "@/lib/web/action";
import { returnPath } from "@/lib/web/origin";
import { signInWith } from "@/lib/web/session";

export const signIn = definePublicAction({
  input: z.object({
    email: z.string().trim().toLowerCase().min(1).max(254),
    password: z.string().min(1).max(1000),
    next: z.string().default("/"),
  }),
  async run({ email, password, next }) {
    await signInWith(email, password);
    return { redirect: returnPath(next) };
  },
});
