import { Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { CheckList } from "@/components/migration/check-list";
import { MIGRATION_HELP } from "@/components/migration/help";
import { StartForm } from "@/components/migration/start-form";
import { can } from "@/lib/auth/permissions";
import { plural } from "@/lib/base/words";
import { countClickedUrls } from "@/lib/store/coverage/clicks";
import { publishedVersions } from "@/lib/store/publish/versions";
import { listChecks } from "@/lib/store/redirects/checks";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  render({ site, user }) {
    const clock = new Intl.DateTimeFormat("en-GB", {
      timeZone: user.timeZone,
      dateStyle: "medium",
      timeStyle: "short",
    });
    const versions = publishedVersions(site.id).map(({ number, createdAt, count }) => ({
      value: number,
      label: `${number}: ${clock.format(createdAt)}, ${plural(count, "URL")}`,
    }));
    return (
      <Screen title="Migration Check" help={MIGRATION_HELP}>
        <p>After a rebuild or a move, see whether each old URL leads to its new page.</p>
        {can(user, "site.crawl") && (
          <Panel title="New check">
            <StartForm siteId={site.id} versions={versions} clicked={countClickedUrls(site.id)} />
          </Panel>
        )}
        <CheckList checks={listChecks(site.id)} mayDelete={can(user, "urls.edit")} />
      </Screen>
    );
  },
});
