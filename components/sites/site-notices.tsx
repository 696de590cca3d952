import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { sampleProblem } from "@/lib/sample/sample";
import { STAND_INS } from "@/lib/sample/server";
import type { Site } from "@/lib/sites/site";
import { OfferNotice } from "../cleanup/offer";
import { setSitePaused } from "./actions";

export function SiteNotices({ site, user }: { site: Site; user: User }): ReactNode {
  const mayEdit = can(user, "site.settings");
  const sampleError = site.sample && sampleProblem(site.id);
  return (
    <>
      {site.paused && (
        <Notice tone="warning">
          <p>
            <strong>This site is paused.</strong> Its sitemaps stay published, but nothing runs by itself.{" "}
            {mayEdit && (
              <ActionButton look="link" action={setSitePaused} values={{ siteId: site.id, paused: false }}>
                Resume the site
              </ActionButton>
            )}
          </p>
        </Notice>
      )}
      {mayEdit && <OfferNotice site={site} />}
      {sampleError && <Notice problem={sampleError} />}
      {site.sample && (
        <Notice>
          <p>
            <strong>This is the sample site.</strong> Its search engines are local stand-ins, so nothing leaves this
            computer. {mayEdit && <Link href={sitePath(site.id, "/sample")}>Edit or add a page</Link>}
            {mayEdit && " · "}
            <ExternalLink href={new URL(STAND_INS.page, site.url).href}>What the stand-ins received</ExternalLink>
          </p>
        </Notice>
      )}
    </>
  );
}
