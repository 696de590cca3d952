import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { signOut } from "@/components/admin/actions";
import { Card } from "@/components/admin/card";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { TwoFactorStatus } from "@/components/users/two-factor-status";
import { TwoFactorSteps } from "@/components/users/two-factor-steps";
import { hasTwoFactor, isTwoFactorRequired, mustSetUpTwoFactor } from "@/lib/auth/two-factor-policy";
import { returnPath } from "@/lib/web/origin";
import { definePage } from "@/lib/web/page";

// It does not redirect once the factor is set up: the screen loads again just then, and has the recovery codes to show.
export default definePage({
  permission: "any-session",
  search: z.object({ next: z.string().default("/") }),
  render({ user, search }) {
    const next = returnPath(search.next);
    return (
      <Card title="Two-factor sign-in">
        <TwoFactorSteps on={hasTwoFactor(user.id)} required={isTwoFactorRequired()} next={next}>
          {mustSetUpTwoFactor(user) ? (
            <p>An administrator requires it. To go on, set it up with an authenticator app on your phone.</p>
          ) : (
            <>
              <TwoFactorStatus userId={user.id} />
              <p>
                <Link href={next}>Go on to Mapwright</Link>
              </p>
            </>
          )}
        </TwoFactorSteps>
        <Toolbar>
          <ActionButton look="link" action={signOut}>
            Sign Out
          </ActionButton>
        </Toolbar>
      </Card>
    );
  },
});
