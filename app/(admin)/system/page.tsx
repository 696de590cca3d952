import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Columns } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { MachinesPanel, ServerPanel, WorkTables } from "@/components/system/panels";
import { Backups, Restarts } from "@/components/system/recovery";
import { systemStatus } from "@/lib/status/system";
import { definePage } from "@/lib/web/page";

const HELP = `What this server and its workers are doing now. If pages keep waiting in the queue while every worker is
busy, another worker will speed crawls up. If none waits, the sites' own crawl speeds are the limit.
Each backup is checked before it is kept. To go back to one, stop Mapwright and run “mapwright restore FILE”.`;

export default definePage({
  permission: "settings.manage",
  render() {
    const status = systemStatus();
    return (
      <Screen title="System" help={HELP}>
        <AutoRefresh />
        <Columns>
          <ServerPanel status={status} />
          <MachinesPanel status={status} />
        </Columns>
        <WorkTables status={status} />
        <Backups status={status} />
        <Restarts status={status} />
      </Screen>
    );
  },
});
