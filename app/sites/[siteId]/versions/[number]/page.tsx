import * as z from "zod";
import { Badge, Columns, Facts, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { DifferenceFigures } from "@/components/files/difference";
import { FileTable } from "@/components/files/file-table";
import { RestoreButton, versionCause } from "@/components/files/version-labels";
import { can } from "@/lib/auth/permissions";
import { restorableVersion } from "@/lib/publish/versions/restore";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  params: z.object({ number: z.int() }),
  render({ user, site, params: { number } }) {
    const version = restorableVersion(site.id, number);
    const isLive = number === site.liveVersion;
    return (
      <Screen
        title={`Version ${number}`}
        help="One publication: what it changed, and its sitemaps as they were."
        actions={!isLive && can(user, "versions.restore") && <RestoreButton version={version} />}
      >
        <Columns>
          <Panel title={number > 1 ? `What changed since version ${number - 1}` : "The first publication"}>
            <DifferenceFigures version={version} />
          </Panel>
          <Panel title={versionCause(version)} aside={isLive && <Badge tone="info">Current</Badge>}>
            <Facts
              items={{
                When: <Time at={version.createdAt} />,
                By: version.actorName,
                "Safety check": version.holds.length > 0 && version.holds.map(({ message }) => message).join(" "),
              }}
            />
          </Panel>
        </Columns>
        <FileTable version={version} />
      </Screen>
    );
  },
});
