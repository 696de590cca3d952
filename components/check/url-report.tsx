import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Columns, Panel } from "@/components/admin/panel";
import { Inspection } from "@/components/coverage/inspection";
import { UrlSubmissions } from "@/components/submit/url-submissions";
import { CheckProgress } from "@/components/urls/check-progress";
import { ChoiceButtons } from "@/components/urls/choice-buttons";
import { ExplanationPanel } from "@/components/urls/explanation-panel";
import { FactsPanel } from "@/components/urls/page-facts";
import { PageLinks } from "@/components/urls/verdict";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { pageDetails, similarUrls } from "@/lib/pages/explain/details";
import { explainUrl } from "@/lib/pages/explain/explain";
import { urlOnSite } from "@/lib/redirects/live-answer";
import type { Site } from "@/lib/sites/site";
import { liftExclusion, recrawlUrl } from "./actions";
import { LivePanel } from "./live-panel";

/** All that the site, Mapwright and the engines say of a typed URL. */
export function UrlReport({ site, user, url }: { site: Site; user: User; url: string }): ReactNode {
  const explanation = explainUrl(site, url);
  const { path, page, verdict } = explanation;
  const similar = path && verdict !== "listed" ? similarUrls(site.id, path) : [];
  const values = { siteId: site.id, url };
  const [mayCrawl, mayEdit] = [can(user, "site.crawl"), can(user, "urls.edit")];
  return (
    <>
      {path && <CheckProgress siteId={site.id} />}
      <Columns>
        <div>
          <ExplanationPanel site={site} explanation={explanation}>
            {path && mayCrawl && (
              <ActionButton action={recrawlUrl} values={values}>
                {page ? "Crawl It Again" : "Add and Crawl It"}
              </ActionButton>
            )}
            {page && mayEdit && <ChoiceButtons siteId={site.id} page={page} />}
            {!page && verdict === "excluded" && mayEdit && (
              <ActionButton action={liftExclusion} values={values}>
                Lift the Exclusion
              </ActionButton>
            )}
            {page && <Link href={sitePath(site.id, `/urls/${page.id}`)}>History and links</Link>}
          </ExplanationPanel>
          {mayCrawl && urlOnSite(site, url) && <LivePanel key={url} {...values} origin={site.scope.origin} />}
          {!mayCrawl && path && <p>This is what the last crawl saw. An editor can test the live URL.</p>}
          {similar.length > 0 && (
            <Panel title="Similar URLs">
              <PageLinks siteId={site.id} pages={similar} />
            </Panel>
          )}
        </div>
        {path && (
          <div>
            {page && <FactsPanel site={site} page={page} facts={pageDetails(site, page.id).facts} />}
            <UrlSubmissions site={site} pageId={page?.id} />
            <Inspection site={site} page={page ?? { path, spelling: null }} />
          </div>
        )}
      </Columns>
    </>
  );
}
