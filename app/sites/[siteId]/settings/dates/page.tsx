import { Screen } from "@/components/admin/screen";
import { DateSettingsForm } from "@/components/dates/settings-form";
import { definePage } from "@/lib/web/page";

const HELP =
  "A page's date moves when its title or main content changes. Menus, sidebars, comments, counters and whatever most pages repeat are left out by themselves, so most sites need nothing here. If dates move too often or too seldom, name the content or the noise, and check the result with Preview.";

export default definePage({
  permission: "site.settings",
  render: ({ site }) => (
    <Screen title="Date Settings" help={HELP}>
      <DateSettingsForm siteId={site.id} settings={site.settings.dates} />
    </Screen>
  ),
});
