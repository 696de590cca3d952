import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { isInSetup } from "@/lib/sites/setup-steps";
import { currentScreen } from "@/lib/web/screen";

/** The way back to a site's guided set-up, from the screens that it leads to. */
export function SetupLink(): ReactNode {
  const { user, site, path } = currentScreen();
  if (!site || !isInSetup(site) || !can(user, "site.settings") || path === sitePath(site.id)) return null;
  return <Link href={sitePath(site.id)}>Continue the set-up</Link>;
}
