import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { FindingFields, ListingFields, RenderingFields, SpeedFields } from "@/components/sites/crawl-fields";
import { can } from "@/lib/auth/permissions";
import { crawlingRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { saveCrawlSettings } from "./actions";

const HELP =
  "Most sites need none of this. A change to what is listed applies at once; the rest applies from the next crawl. To leave out whole parts of a site, use Rules. Only administrators change the speed.";

export default definePage({
  permission: "site.settings",
  render: ({ user, site, site: { id, settings } }) => (
    <Screen title="Crawling Settings" help={HELP}>
      <Form action={saveCrawlSettings} revision={crawlingRevision(site)} values={{ siteId: id }}>
        <FindingFields settings={settings} />
        <ListingFields settings={settings} />
        <RenderingFields settings={settings} />
        {can(user, "speed.edit") && <SpeedFields settings={settings} />}
      </Form>
    </Screen>
  ),
});
