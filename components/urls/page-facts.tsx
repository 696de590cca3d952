import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { plural } from "@/lib/base/words";
import type { Availability } from "@/lib/extract/types";
import { AVAILABILITY_LABELS } from "@/lib/listing/conditions";
import { robotsRuling } from "@/lib/redirects/live-answer";
import { parseRobots } from "@/lib/robots/robots";
import type { Site } from "@/lib/sites/site";
import type { PageFacts } from "@/lib/store/pages/details";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { ruleFactsOf } from "@/lib/store/pages/rule-facts";
import { crawlUrl, publicUrl } from "@/lib/urls/scope";
import { Directives, RobotsLine } from "./indexing-facts";
import { PageLinks, Path } from "./verdict";

const IGNORED_BECAUSE: Record<string, string> = {
  conflicting: "Ignored: the page names more than one.",
  unusable: "Ignored: it is not a URL.",
  dead: "Ignored: there is no page at that URL.",
  loop: "Ignored: it leads back here.",
};

export function FactsPanel({ site, page, facts }: { site: Site; page: UrlRow; facts: PageFacts }): ReactNode {
  const [crawled, published] = [crawlUrl(site.scope, page), publicUrl(site.scope, page)];
  const { canonical, canonicalIgnored } = facts;
  const tested = ruleFactsOf(site.id, page.path);
  const link = (url: string): ReactNode => (
    <ExternalLink href={url}>
      <Path path={url} />
    </ExternalLink>
  );
  return (
    <Panel title={facts.fetchedAt === null ? "What Mapwright knows" : "At the last crawl"}>
      <Facts
        items={{
          URL: link(crawled),
          "Published as": published !== crawled && link(published),
          Title: page.title ? <bdi>{page.title}</bdi> : null,
          "Status code": page.status && [page.status, facts.contentType].filter(Boolean).join(", "),
          "robots.txt": <RobotsLine {...robotsRuling(site, parseRobots(site.robotsTxt), page.path)} />,
          Directives: page.status !== null && page.status < 300 && <Directives {...facts} />,
          Language: tested?.language,
          "schema.org type": tested?.schemaTypes?.replaceAll(" ", ", "),
          Availability: tested?.availability && AVAILABILITY_LABELS[tested.availability as Availability],
          "Word count": tested?.wordCount,
          "Last try": facts.failure,
          Canonical: (canonical ?? canonicalIgnored) && (
            <>
              {canonical && <Path path={canonical} />} {IGNORED_BECAUSE[canonicalIgnored ?? ""]}
            </>
          ),
          "Last checked": <Time at={facts.fetchedAt} fallback="Never" />,
          [facts.foundIn === null ? "Added" : "First found"]: <Time at={page.foundAt} />,
          "Change frequency": page.changefreq,
          Priority: page.priority,
        }}
      />
    </Panel>
  );
}

export function LinkedFrom({ siteId, count, pages }: { siteId: number; count: number; pages: UrlRow[] }): ReactNode {
  const some = count > pages.length ? `, among them these ${pages.length}` : "";
  return (
    <Panel title="Linked from">
      <p>{count === 0 ? "No page that was crawled links here." : `Linked from ${plural(count, "page")}${some}.`}</p>
      {pages.length > 0 && <PageLinks siteId={siteId} pages={pages} />}
    </Panel>
  );
}
