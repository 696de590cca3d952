import { ActionButton } from "@/components/admin/action-button";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Columns, EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { updateCoverageNow } from "@/components/coverage/actions";
import { SampleDataNotice } from "@/components/coverage/basis";
import { ClicksOutsideSitemap } from "@/components/coverage/clicks";
import { ShareHistory } from "@/components/coverage/history";
import { CoverageNotices } from "@/components/coverage/notices";
import { OtherCanonicals, ReasonsNotIndexed } from "@/components/coverage/reasons";
import { SectionShares, SitemapShare } from "@/components/coverage/shares";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { hasCoverage, indexShare } from "@/lib/coverage/overview";
import { searchConsoleOf } from "@/lib/coverage/search-console";
import { definePage } from "@/lib/web/page";

const help = (
  <>
    <p>
      What Google made of the sitemap, from Search Console. Google lets a property inspect 2,000 URLs a day. Mapwright
      uses up to 1,800, for key, new and changed pages first, and leaves the rest for you. A large site's figures
      therefore rest on a part of its URLs.
    </p>
    <p>
      “Not inspected” only means that Google has given no verdict on the URL in the last 90 days: it may well be
      indexed. “Dropped out” counts those of the URLs not indexed that were indexed before.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  async render({ site, user }) {
    if (!hasCoverage(site)) {
      return (
        <Screen title="Coverage" help={help}>
          <EmptyState title="Search Console is not connected">
            <p>Once it is, this shows which URLs Google has indexed, and which get clicks.</p>
            <Link look="button" href={sitePath(site.id, "/submit")}>
              See Search Engines
            </Link>
          </EmptyState>
        </Screen>
      );
    }
    const share = await indexShare(site.id);
    const update = searchConsoleOf(site) && can(user, "site.submit") && (
      <ActionButton action={updateCoverageNow} values={{ siteId: site.id }}>
        Update Now
      </ActionButton>
    );
    return (
      <Screen title="Coverage" help={help} actions={update}>
        <SampleDataNotice site={site} />
        <CoverageNotices site={site} />
        <Columns>
          <SitemapShare siteId={site.id} share={share} />
          <ShareHistory siteId={site.id} />
        </Columns>
        <Deferred>
          {share.inspected > 0 && <SectionShares site={site} />}
          {share.inspected > 0 && <ReasonsNotIndexed siteId={site.id} share={share} />}
          <ClicksOutsideSitemap siteId={site.id} />
          {share.inspected > 0 && <OtherCanonicals siteId={site.id} share={share} />}
        </Deferred>
      </Screen>
    );
  },
});
