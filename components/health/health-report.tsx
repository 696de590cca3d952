import type { ReactNode } from "react";
import type { User } from "@/lib/auth/access";
import { siteHealth } from "@/lib/health/health";
import { refreshHealth } from "@/lib/pipeline/audits";
import type { Site } from "@/lib/sites/site";
import { AuditNotice } from "./audit-notice";
import { CheckList } from "./check-list";

export async function HealthReport({ site, user }: { site: Site; user: User }): Promise<ReactNode> {
  const audit = await refreshHealth(site);
  const health = siteHealth(site);
  return (
    <>
      <AuditNotice siteId={site.id} audit={audit} />
      {health && <CheckList siteId={site.id} user={user} health={health} />}
    </>
  );
}
