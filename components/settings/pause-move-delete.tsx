import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { setSitePaused } from "@/components/sites/actions";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";

export function PauseMoveDelete({ site, user }: { site: Site; user: User }): ReactNode {
  const mayDelete = can(user, "site.delete");
  return (
    <>
      <h2>{mayDelete ? "Pause, move or delete" : "Pause"}</h2>
      <p>A paused site keeps its live sitemaps, but is not crawled, published or submitted by itself.</p>
      <Toolbar>
        <ActionButton action={setSitePaused} values={{ siteId: site.id, paused: !site.paused }}>
          {site.paused ? "Resume Site" : "Pause Site"}
        </ActionButton>
        {can(user, "delivery.edit") && !site.sample && (
          <Link look="button" href={sitePath(site.id, "/settings/move")}>
            Move to a New URL…
          </Link>
        )}
        {mayDelete && (
          <Link look="button" data-danger href={sitePath(site.id, "/settings/delete")}>
            Delete Site…
          </Link>
        )}
      </Toolbar>
    </>
  );
}
