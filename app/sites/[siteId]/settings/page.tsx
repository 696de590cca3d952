import { Columns, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { AdvancedSettings } from "@/components/settings/advanced-settings";
import { ChannelProblems } from "@/components/settings/channel-status";
import { GeneralForm } from "@/components/settings/general-form";
import { PauseMoveDelete } from "@/components/settings/pause-move-delete";
import { ScheduleForm } from "@/components/settings/schedule-form";
import { SETTINGS_HELP } from "@/components/settings/settings-help";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.settings",
  render: ({ user, site }) => (
    <Screen title="Site Settings" help={SETTINGS_HELP}>
      <ChannelProblems site={site} subjects={["mail-server", "recipient"]} />
      <Columns>
        <Panel title="General">
          <GeneralForm site={site} />
        </Panel>
        <Panel title="Schedule and alerts">
          <ScheduleForm site={site} />
        </Panel>
      </Columns>
      <h2>Advanced</h2>
      <AdvancedSettings site={site} user={user} />
      <PauseMoveDelete site={site} user={user} />
    </Screen>
  ),
});
