import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Columns } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { EnginePanel } from "@/components/submit/engine-panel";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { needsAccount } from "@/lib/submit/engines/kinds";
import { engineOverview } from "@/lib/submit/engines/overview";
import { engineWork } from "@/lib/submit/jobs";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      These are the search engines and services that Submit tells of this site's changes. IndexNow and WebSub need no
      account. For the others, an administrator links an account, which can serve many sites.
    </p>
    <p>
      Google and Bing have closed their old ping addresses: Search Console, Bing Webmaster and IndexNow do that job now.
      A site with a private address is never announced to a public engine.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  async render({ site, user }) {
    const { busy } = engineWork(site.id);
    const viewer = { siteId: site.id, editor: can(user, "site.submit"), administrator: can(user, "engines.edit") };
    const offers = await engineOverview(site);
    const submit = (
      <Link look="button" href={sitePath(site.id, "/submit")}>
        Go to Submit
      </Link>
    );
    return (
      <Screen title="Engines" help={HELP} actions={submit}>
        {busy && <AutoRefresh />}
        <Columns>
          {[false, true].map((withAccount) => (
            <div key={String(withAccount)}>
              {offers
                .filter(({ kind }) => needsAccount(kind) === withAccount)
                .map((offer) => (
                  <EnginePanel key={offer.kind} offer={offer} viewer={viewer} />
                ))}
            </div>
          ))}
        </Columns>
      </Screen>
    );
  },
});
