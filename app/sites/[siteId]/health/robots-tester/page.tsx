import { Screen } from "@/components/admin/screen";
import { RobotsTester } from "@/components/health/robots-tester";
import { definePage } from "@/lib/web/page";

const HELP = `Try a change to robots.txt before you make it on the site. A crawler obeys the group that names it, or else
the one for *. Of the lines that match a URL the longest decides, and Allow wins a tie. Nothing here is saved.`;

export default definePage({
  permission: "site.view",
  render: ({ site }) => (
    <Screen title="robots.txt Tester" help={HELP}>
      <RobotsTester siteId={site.id} text={site.robotsTxt} agent={site.settings.listing.robotsAgent} />
    </Screen>
  ),
});
