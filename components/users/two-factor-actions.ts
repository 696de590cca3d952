"use server";

import * as z from "zod";
import { typedPassword } from "@/lib/auth/passwords";
import {
  confirmTwoFactorSetup,
  renewRecoveryCodes,
  startTwoFactorSetup,
  type TwoFactorSetup,
  turnOffTwoFactor,
} from "@/lib/auth/two-factor";
import { typedCode } from "@/lib/auth/two-factor-codes";
import { defineAction, type Outcome } from "@/lib/web/action";
import { currentClient } from "@/lib/web/session";

/** What the screen shows next. */
export type TwoFactorStep = { setup: TwoFactorSetup } | { recoveryCodes: string[] };

export const changeTwoFactor = defineAction({
  permission: "any-session",
  input: z.object({ change: z.enum(["set-up", "renew", "turn-off"]).default("set-up"), current: typedPassword }),
  async run({ change, current }, { user, sessionId }): Promise<Outcome<TwoFactorStep>> {
    const { address } = await currentClient();
    if (change === "set-up")
      return { data: { setup: await startTwoFactorSetup({ id: sessionId, user }, current, address) } };
    if (change === "renew") {
      const recoveryCodes = await renewRecoveryCodes(user, current, address);
      return { notice: "Your earlier recovery codes no longer work.", data: { recoveryCodes } };
    }
    await turnOffTwoFactor(user, current, address);
    return { notice: "Two-factor sign-in is off." };
  },
});

export const confirmTwoFactor = defineAction({
  permission: "any-session",
  input: z.object({ ticket: z.string().max(1000), code: typedCode }),
  async run({ ticket, code }, { user, sessionId }): Promise<Outcome<TwoFactorStep>> {
    const recoveryCodes = await confirmTwoFactorSetup({ id: sessionId, user }, ticket, code);
    return { notice: "Two-factor sign-in is on. You are signed out everywhere else.", data: { recoveryCodes } };
  },
});
