"use server";

import { after } from "next/server";
import { canMailLinks, mailResetLink } from "@/lib/alerts/account-mail";
import { countAttempt } from "@/lib/auth/throttle";
import { personDetails } from "@/lib/auth/users";
import { AppError } from "@/lib/base/errors";
import { definePublicAction } from "@/lib/web/action";
import { currentClient } from "@/lib/web/session";

export const askForLink = definePublicAction({
  input: personDetails.pick({ email: true }),
  async run({ email }) {
    if (!canMailLinks())
      throw new AppError("no-mail", {
        message: "Mapwright cannot send e-mail.",
        remedy: "Ask an administrator for a link.",
      });
    await countAttempt(email, (await currentClient()).address, "reset-link");
    // After the answer, so that neither its words nor its timing tell whether the account exists.
    after(() => mailResetLink(email));
    const notice = `If ${email} has an account, a link is on its way, and works for one hour. If none arrives, ask an administrator.`;
    return { notice, redirect: "/sign-in" };
  },
});
