import { Link } from "@/components/admin/link";
import { Columns, Panel } from "@/components/admin/panel";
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
      title="Import"
      actions={<Link href={sitePath(site.id, "/urls")}>Back to All URLs</Link>}
      help="Bring in a list of URLs to add or exclude: you see what was read before anything changes. To set up several sites alike, download one site's settings and rules, then apply that file to the others: what it omits stays as it is, and you see each change first. The file holds no passwords, keys, e-mail addresses or permission to reach private networks."
    >
      <Columns>
        <div>
          <Panel title="Import URLs">
            <ListForm siteId={site.id} />
          </Panel>
        </div>
        <div>
          <Panel
            title="Apply settings and rules"
            aside={
              <a href={sitePath(site.id, "/import/setup")} download>
                Download Settings and Rules
              </a>
            }
          >
            <SetupForm siteId={site.id} sites={await visibleSites(user)} />
          </Panel>
        </div>
      </Columns>
    </Screen>
  ),
});
