import { COMMAND_LINE } from "../activity/record";
import { ROLE_LABELS } from "../auth/permissions";
import { type RestoreReview, restoreReview, resumeAfterRestore } from "../auth/restore-review";
import { revokeAnyToken } from "../auth/tokens";
import { removeUsers } from "../auth/users";
import { checkData } from "./data-check";
import { columns, print, readArguments, usageError } from "./usage";

export const HELP = `Usage: mapwright resume [options]

After a restore, shows the backup's date, users and API tokens. Mapwright may be running.

  --remove-user EMAIL   Remove this user, with their tokens; may be repeated
  --revoke-token ID     Revoke this API token; may be repeated
  --yes                 Then resume: schedules, deliveries, submissions, hooks and the remaining tokens work again
  --data DIR            The data folder (MAPWRIGHT_DATA)`;

const OPTIONS = {
  "remove-user": { type: "string", multiple: true },
  "revoke-token": { type: "string", multiple: true },
  yes: { type: "boolean" },
} as const;

const utc = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;

export function describePause(backupAt: number): string {
  return `Mapwright is paused, because it was restored from a backup of ${utc(backupAt)}.
Nothing is scheduled, delivered or submitted, and hooks and API tokens are refused.
Review its users and tokens, and resume: in the dashboard, or with \`mapwright resume\`.`;
}

function describeReview({ backupAt, users, tokens }: RestoreReview): string {
  const table = (title: string, rows: string[][]): string =>
    `${title}\n${rows.length > 0 ? columns(rows.map((row) => ["", ...row])) : "  None"}`;
  return [
    `The backup is of ${utc(backupAt)}.`,
    table(
      "Users",
      users.map(({ email, name, role }) => [email, name, ROLE_LABELS[role]]),
    ),
    table(
      "API tokens",
      tokens.map(({ id, name, ending, owner }) => [String(id), name, `ends in ${ending}`, `acts as ${owner}`]),
    ),
  ].join("\n\n");
}

function unknown(what: string): never {
  throw usageError(`There is no ${what}, so nothing was changed.`);
}

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, OPTIONS);
  checkData();
  const { "remove-user": emails = [], "revoke-token": tokenIds = [] } = values;
  const review = await restoreReview();
  if (!review) {
    if (emails.length + tokenIds.length > 0) unknown("restore to review");
    print("Mapwright is not paused after a restore.");
    return 0;
  }
  const userIds = emails.map(
    (typed) => review.users.find(({ email }) => email === typed.trim().toLowerCase())?.id ?? unknown(`user '${typed}'`),
  );
  const tokens = tokenIds.map(
    (typed) => review.tokens.find(({ id }) => String(id) === typed) ?? unknown(`API token '${typed}'`),
  );
  if (userIds.length > 0) await removeUsers(userIds, COMMAND_LINE);
  for (const token of tokens) await revokeAnyToken(token, COMMAND_LINE);
  print(`${describeReview((await restoreReview()) ?? review)}\n`);
  if (values.yes) await resumeAfterRestore(COMMAND_LINE);
  print(
    values.yes
      ? "Mapwright has resumed."
      : "Mapwright is still paused. Use --remove-user and --revoke-token for any that should go, then --yes to resume.",
  );
  return 0;
}
