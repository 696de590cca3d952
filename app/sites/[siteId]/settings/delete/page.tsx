import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Panel, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { leftovers } from "@/lib/deliver/leftovers";
import { groupCounts } from "@/lib/store/pages/counts";
import { definePage } from "@/lib/web/page";
import { removeSite } from "./actions";

const HELP = "Deleting removes the site from Mapwright for good. To stop it for a while, pause it instead.";

export default definePage({
  permission: "site.delete",
  async render({ site }) {
    const steps = site.sample ? [] : await leftovers(site);
    const message = "Its URLs, dates, rules, versions and submission log go with it. This cannot be undone.";
    return (
      <Screen title="Delete Site" help={HELP}>
        <p>
          Mapwright will forget <strong>{site.name}</strong> and its {plural(groupCounts(site.id).all, "URL")}, and stop
          serving its sitemaps. Nothing on the site itself is changed.
        </p>
        {site.liveVersion !== null && (
          <Panel title="Keep a copy">
            <p>The ZIP holds the sitemaps and feeds that are live now.</p>
            <a data-look="button" href={sitePath(site.id, "/delivery/zip")} download>
              Download ZIP
            </a>
          </Panel>
        )}
        {steps.length > 0 && (
          <Panel title="What to undo on the site">
            <ol style={{ overflowWrap: "anywhere" }}>
              {steps.map((step) => (
                <li key={step}>{step}</li>
              ))}
            </ol>
          </Panel>
        )}
        <Toolbar>
          <ActionButton
            look="primary"
            danger
            action={removeSite}
            values={{ siteId: site.id }}
            confirm={{ title: `Delete ${site.name}?`, message, label: "Delete for Good" }}
          >
            Delete Site
          </ActionButton>
          <Link href={sitePath(site.id, "/settings")}>Cancel</Link>
        </Toolbar>
      </Screen>
    );
  },
});
