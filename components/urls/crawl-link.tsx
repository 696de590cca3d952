import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { currentScreen } from "@/lib/web/screen";

/** Starts a sentence whose next step is a crawl, which a viewer cannot take. */
export function CrawlLink({ siteId }: { siteId: number }): ReactNode {
  if (!can(currentScreen().user, "site.crawl")) return "Ask an editor to crawl the site";
  return <Link href={sitePath(siteId)}>Crawl the site</Link>;
}
