import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import { resetPassword } from "../auth/passwords";
import { checkData } from "./data-check";
import { print, readArguments, usageError } from "./usage";

export const HELP = `Usage: mapwright user reset-password EMAIL [--stdin] [--data DIR]

Gives the user a new password, prints it, ends their sessions and revokes their API tokens.
Mapwright may be running.

  --stdin   Read the new password from standard input instead`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, { stdin: { type: "boolean" } }, ["reset-password", "EMAIL"]);
  checkData();
  const [action, email = ""] = positionals;
  if (action !== "reset-password") throw usageError(`There is no user command called '${action}'.`);
  const password = values.stdin
    ? (await text(process.stdin)).replace(/[\r\n]+$/, "")
    : randomBytes(15).toString("base64url");
  await resetPassword(email, password);
  print(values.stdin ? `The password of ${email} has been changed.` : `The new password of ${email} is ${password}`);
  return 0;
}
