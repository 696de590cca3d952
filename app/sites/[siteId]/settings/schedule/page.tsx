import { ActionButton } from "@/components/admin/action-button";
import { ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { ChannelProblems } from "@/components/sites/channel-status";
import { Connections } from "@/components/sites/connections";
import { saveSchedule, testAlerts } from "@/components/sites/schedule-actions";
import { TimetableFields } from "@/components/sites/schedule-fields";
import { mailIsSetUp, readMailSettings } from "@/lib/alerts/mail";
import { can } from "@/lib/auth/permissions";
import { boundsOf } from "@/lib/base/fields";
import { nextRun } from "@/lib/pipeline/schedule";
import { WEEKDAYS } from "@/lib/settings/cron";
import { scheduleSettings } from "@/lib/settings/schedule-settings";
import { definePage } from "@/lib/web/page";

const HELP =
  "When Mapwright works on this site by itself, and who hears when something goes wrong. A run that was missed while Mapwright was off happens once, when it starts. Each problem is told once, and once more when it clears.";

const NO_MAIL = "No mail server is set up yet: an administrator can do that under Settings, E-mail.";

export default definePage({
  permission: "site.settings",
  render({ user, site }) {
    const { schedule, general } = site.settings;
    const values = { siteId: site.id };
    const defaults = readMailSettings().recipients.join(", ");
    const ifEmpty = defaults && `With none, alerts go to the default recipients: ${defaults}.`;
    const at = nextRun(site);
    const next = at && (
      <>
        The next is on <Time at={at} />, your time.
      </>
    );
    const test = (
      <ActionButton action={testAlerts} values={values}>
        Send a Test Alert
      </ActionButton>
    );
    return (
      <Screen title="Schedule and Alerts" help={HELP}>
        <ChannelProblems site={site} />
        <Form action={saveSchedule} revision={schedule} values={values} buttons={test} label="Schedule">
          <TimetableFields schedule={schedule} timeZone={general.timeZone} weekdays={WEEKDAYS} next={next} />
          <ChoiceField
            name="publishing"
            label="After a crawl"
            defaultValue={schedule.publishing}
            options={[
              { value: "automatic", label: "Publish automatically" },
              { value: "editor", label: "Wait for an editor to publish" },
            ]}
            description="The first publication is always an editor's, and one that looks broken is always held."
          />
          <TextField
            name="newsMinutes"
            type="number"
            {...boundsOf(scheduleSettings.shape.newsMinutes)}
            label="Check for news every"
            unit="minutes"
            defaultValue={schedule.newsMinutes}
            description="Only on a site that has news. It reads the home page, feeds and sitemaps, and fetches what is new. 0 turns it off."
          />
          <TextareaField
            name="recipients"
            label="Send alerts to"
            rows={3}
            defaultValue={schedule.recipients}
            description={`E-mail addresses, one a line. ${mailIsSetUp() ? ifEmpty : NO_MAIL}`}
          />
        </Form>
        {can(user, "credentials.edit") && <Connections site={site} />}
      </Screen>
    );
  },
});
