import { Link } from "@/components/admin/link";
import { Columns, Panel, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ListForm } from "@/components/import/list-form";
import { SetupForm } from "@/components/import/setup-form";
import { visibleSites } from "@/lib/auth/access";
import { sitePath } from "@/lib/base/paths";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "urls.edit",
  render: async ({ site, user }) => (
    <Screen
      title="Import & Export"
      help="Bring in a list of URLs to add or exclude: you see what was read before anything changes. To set up several sites alike, download one site's settings and rules, then apply that file to the others: what it omits stays as it is, and you see each change first."
    >
      <Columns>
        <div>
          <Panel title="Import URLs">
            <ListForm siteId={site.id} />
          </Panel>
        </div>
        <div>
          <Panel title="Export">
            <p>
              To export only some URLs, filter <Link href={sitePath(site.id, "/urls")}>the list</Link> and press Export
              CSV there. The settings file holds no passwords, keys, addresses or permission to reach private networks.
            </p>
            <Toolbar>
              <a data-look="button" href={sitePath(site.id, "/urls/export")} download>
                Download All URLs
              </a>
              <a data-look="button" href={sitePath(site.id, "/import/setup")} download>
                Download Settings and Rules
              </a>
            </Toolbar>
          </Panel>
          <Panel title="Apply settings and rules">
            <SetupForm siteId={site.id} sites={await visibleSites(user)} />
          </Panel>
        </div>
      </Columns>
    </Screen>
  ),
});
