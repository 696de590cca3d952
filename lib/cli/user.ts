import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import { COMMAND_LINE } from "../activity/record";
import { namedUser, resetPassword } from "../auth/passwords";
import { resetTwoFactor } from "../auth/two-factor";
import { hasTwoFactor } from "../auth/two-factor-policy";
import { checkData } from "./data-check";
import { print, readArguments, usageError } from "./usage";

export const HELP = `Usage: mapwright user reset-password EMAIL [--stdin] [--data DIR]
       mapwright user reset-two-factor EMAIL [--data DIR]

reset-password gives the user a new password, prints it, ends their sessions and revokes their API tokens.
reset-two-factor turns off their two-factor sign-in and ends their sessions, so that the password alone lets them in.
Mapwright may be running.

  --stdin   Read the new password from standard input instead`;

async function giveNewPassword(email: string, fromStdin: boolean): Promise<void> {
  const password = fromStdin
    ? (await text(process.stdin)).replace(/[\r\n]+$/, "")
    : randomBytes(15).toString("base64url");
  await resetPassword(email, password);
  print(fromStdin ? `The password of ${email} has been changed.` : `The new password of ${email} is ${password}`);
  if (hasTwoFactor((await namedUser(email)).id))
    print("Signing in also needs their two-factor code. If that is lost too, run `mapwright user reset-two-factor`.");
}

export async function run(args: string[]): Promise<number> {
  const wanted = ["reset-password or reset-two-factor", "EMAIL"];
  const { values, positionals } = readArguments(args, { stdin: { type: "boolean" } }, wanted);
  checkData();
  const [action, email = ""] = positionals;
  if (action === "reset-password") await giveNewPassword(email, values.stdin ?? false);
  else if (action === "reset-two-factor") {
    if (values.stdin) throw usageError("--stdin is only for reset-password.");
    await resetTwoFactor(await namedUser(email), COMMAND_LINE);
    print(`Two-factor sign-in is off for ${email}, who can now sign in with the password and set it up again.`);
  } else throw usageError(`There is no user command called '${action}'.`);
  return 0;
}
