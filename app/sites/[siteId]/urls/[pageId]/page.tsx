import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Columns, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { Inspection } from "@/components/coverage/inspection";
import { PageHistory } from "@/components/dates/page-history";
import { UrlSubmissions } from "@/components/submit/url-submissions";
import { checkUrls, submitUrls } from "@/components/urls/actions";
import { CheckProgress } from "@/components/urls/check-progress";
import { ChoiceButtons } from "@/components/urls/choice-buttons";
import { ExplanationPanel } from "@/components/urls/explanation-panel";
import { FactsPanel, LinkedFrom } from "@/components/urls/page-facts";
import { UrlForm } from "@/components/urls/url-form";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { pageDetails } from "@/lib/pages/explain/details";
import { explainPage } from "@/lib/pages/explain/explain";
import { displayPath } from "@/lib/urls/identity";
import { crawlUrl } from "@/lib/urls/scope";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  params: z.object({ pageId: z.int() }),
  render({ site, user, params }) {
    const { page, facts, linkedFrom } = pageDetails(site, params.pageId);
    const explanation = explainPage(site, page);
    const values = { siteId: site.id, ids: [page.id] };
    const mayEdit = can(user, "urls.edit");
    const isLive = page.verdict === "listed" && !explanation.awaitsPublishing;
    return (
      <Screen
        title={shorten(displayPath(page.path), 120)}
        help="Why this URL is in the sitemap or not, what the last crawl saw there, and what links to it. After you change the page on the site, press Check Now."
        actions={<Link href={sitePath(site.id, "/urls")}>Back to All URLs</Link>}
      >
        <CheckProgress siteId={site.id} />
        <Columns sidebar="right">
          <div>
            <ExplanationPanel site={site} explanation={explanation}>
              {mayEdit && <ChoiceButtons siteId={site.id} page={page} />}
              {can(user, "site.crawl") && (
                <ActionButton action={checkUrls} values={values}>
                  Check Now
                </ActionButton>
              )}
              {isLive && can(user, "site.submit") && (
                <ActionButton action={submitUrls} values={values}>
                  Submit This URL
                </ActionButton>
              )}
              {can(user, "site.crawl") && (
                <Link href={sitePath(site.id, "/check", { url: crawlUrl(site.scope, page) })}>Test the live URL</Link>
              )}
            </ExplanationPanel>
            <FactsPanel site={site} page={page} facts={facts} />
            <PageHistory siteId={site.id} pageId={page.id} />
            <UrlSubmissions site={site} pageId={page.id} />
            <Inspection site={site} page={page} />
          </div>
          <div>
            {mayEdit && (
              <Panel title="For this page">
                <UrlForm siteId={site.id} page={page} stacked />
              </Panel>
            )}
            <LinkedFrom siteId={site.id} count={page.linkCount} pages={linkedFrom} />
          </div>
        </Columns>
      </Screen>
    );
  },
});
