import type { ReactNode } from "react";
import { Badge } from "@/components/admin/panel";
import { plural } from "@/lib/base/words";
import { findTwoFactor } from "@/lib/store/accounts/two-factor";

const FEW_CODES = 2;

export function TwoFactorStatus({ userId }: { userId: string }): ReactNode {
  const left = findTwoFactor(userId)?.recoveryCodesLeft;
  if (left === undefined) {
    return (
      <p>
        <Badge>Off</Badge> With it, signing in takes a code from an app on your phone as well as your password.
      </p>
    );
  }
  return (
    <p>
      <Badge tone="success">On</Badge> You have {plural(left, "recovery code")} left.{" "}
      {left <= FEW_CODES && <strong>Make new ones.</strong>}
    </p>
  );
}
