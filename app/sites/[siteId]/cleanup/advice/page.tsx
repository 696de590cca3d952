import type { ReactNode } from "react";
import { CodeBlock } from "@/components/admin/code-block";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { EmptyState, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { OffNotice } from "@/components/cleanup/offer";
import { sitePath } from "@/lib/base/paths";
import { ownerAdvice } from "@/lib/pages/cleanup/advice";
import type { Site } from "@/lib/sites/site";
import { definePage } from "@/lib/web/page";

const HELP =
  "Search engines find these URLs by links, whatever the sitemap says. Only the site can tell them otherwise, so pass these changes on to its owner. No line here covers a page that is in the sitemap as of the last crawl.";

async function AdviceList({ site }: { site: Site }): Promise<ReactNode> {
  const advice = await ownerAdvice(site);
  if (advice.length === 0) return <EmptyState title="There is nothing for the site’s owner to change." />;
  return advice.map(({ kind, title, why, text }) => (
    <Panel key={kind} title={title}>
      <p>{why}</p>
      <CodeBlock label={title}>{text}</CodeBlock>
    </Panel>
  ));
}

export default definePage({
  permission: "site.view",
  render: ({ site }) => (
    <Screen
      title="Clean-up Recommendations"
      help={HELP}
      actions={<Link href={sitePath(site.id, "/cleanup")}>Back to Clean-up</Link>}
    >
      {site.settings.cleanup.enabled ? (
        <Deferred>
          <AdviceList site={site} />
        </Deferred>
      ) : (
        <OffNotice siteId={site.id} />
      )}
    </Screen>
  ),
});
