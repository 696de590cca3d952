import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { NextStepLine } from "@/components/overview/next-step";
import { can } from "@/lib/auth/permissions";
import { settingsAt, sitePath } from "@/lib/base/paths";
import { currentScreen } from "@/lib/web/screen";
import type { StepProps } from "./step-props";

/** Crawling again does not help a mistyped URL or a missing password. */
function OtherWays({ siteId }: { siteId: number }): ReactNode {
  if (!can(currentScreen().user, "delivery.edit"))
    return <p>An administrator can change the site's URL, or enter a login for it.</p>;
  return (
    <p>
      Or <Link href={sitePath(siteId, "/settings/move")}>change the site's URL</Link>,{" "}
      <Link href={sitePath(siteId, settingsAt("access"))}>enter a login</Link> or{" "}
      <Link href={sitePath(siteId, "/settings/delete")}>delete the site</Link>.
    </p>
  );
}

export function CrawlStep({ site, progress: { crawled } }: StepProps): ReactNode {
  return (
    <>
      {crawled.next && <NextStepLine siteId={site.id} next={crawled.next} />}
      {crawled.state === "trouble" && <OtherWays siteId={site.id} />}
      {crawled.state === "working" && <p>You can leave this screen: the crawl goes on.</p>}
    </>
  );
}
