// The two ways to a session. Neither starts one before the second factor is passed, so there is no half-open session.
import { AppError } from "../base/errors";
import { findUser, type User } from "../store/accounts/users";
import { acceptInvitation, invitedUser, SPENT_LINK } from "./invitations";
import { isPasswordOf, newPassword } from "./passwords";
import { startSession } from "./sessions";
import { countAttempt, forgetAttempts } from "./throttle";
import { passSecondFactor } from "./two-factor-codes";
import { hasTwoFactor } from "./two-factor-policy";

export interface Client {
  address: string;
  userAgent: string;
}

export interface SignedIn {
  token: string;
  warning?: string;
}

export const CODE_NEEDED = "code-needed";

async function sessionToken(email: string, password: string, client: Client): Promise<string> {
  const token = await startSession(email, password, client.userAgent);
  if (!token) throw new AppError("wrong-password");
  return token;
}

/** Only the right password learns that a code is needed. The caller then sends both. */
export async function signInWithPassword(
  { email, password, code }: { email: string; password: string; code?: string },
  client: Client,
): Promise<SignedIn | typeof CODE_NEEDED> {
  await countAttempt(email, client.address);
  const user = await findUser({ email });
  let warning: string | undefined;
  if (user && hasTwoFactor(user.id)) {
    if (!(await isPasswordOf(user.id, password))) throw new AppError("wrong-password");
    await forgetAttempts(email, client.address);
    if (code === undefined) return CODE_NEEDED;
    warning = await passSecondFactor(user, code, client.address);
  }
  const token = await sessionToken(email, password, client);
  await forgetAttempts(email, client.address);
  return { token, warning };
}

/** The code comes first: a mailbox alone must not be enough to change the password, or to revoke API tokens. */
export async function signInWithLink(
  { token, password, code = "" }: { token: string; password: string; code?: string },
  client: Client,
): Promise<SignedIn & { user: User }> {
  newPassword.parse(password);
  const user = await invitedUser(token);
  if (!user) throw new AppError("spent-link", SPENT_LINK);
  const warning = await passSecondFactor(user, code, client.address);
  await acceptInvitation(token, password);
  return { token: await sessionToken(user.email, password, client), warning, user };
}
