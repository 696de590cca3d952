import { Screen } from "@/components/admin/screen";
import { TwoFactorStatus } from "@/components/users/two-factor-status";
import { TwoFactorSteps } from "@/components/users/two-factor-steps";
import { hasTwoFactor, isTwoFactorRequired } from "@/lib/auth/two-factor-policy";
import { definePage } from "@/lib/web/page";

const HELP = `Any authenticator app will do, such as Google Authenticator, Microsoft Authenticator or your password manager's.
Each code works once. If you lose your phone, sign in with a recovery code and move to another one here. If you have no
recovery code left, an administrator can reset it. API tokens need no code.`;

export default definePage({
  permission: "signed-in",
  render: ({ user }) => (
    <Screen title="Two-Factor Sign-In" help={HELP}>
      <TwoFactorSteps on={hasTwoFactor(user.id)} required={isTwoFactorRequired()} next="/profile">
        <TwoFactorStatus userId={user.id} />
      </TwoFactorSteps>
    </Screen>
  ),
});
