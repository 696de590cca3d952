import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Time } from "@/components/admin/time";
import { saveSchedule, testAlerts } from "@/components/sites/schedule-actions";
import { TimetableFields } from "@/components/sites/schedule-fields";
import { mailIsSetUp, readMailSettings } from "@/lib/alerts/mail";
import { boundsOf } from "@/lib/base/fields";
import { hasNews, nextRun } from "@/lib/pipeline/schedule";
import { WEEKDAYS } from "@/lib/settings/cron";
import { scheduleSettings } from "@/lib/settings/schedule-settings";
import type { Site } from "@/lib/sites/site";

const NO_MAIL = "No mail server is set up yet: an administrator can do that under Settings, E-mail.";

export function ScheduleForm({ site }: { site: Site }): ReactNode {
  const { schedule, general } = site.settings;
  const values = { siteId: site.id };
  const defaults = readMailSettings().recipients.join(", ");
  const ifEmpty = defaults && `With none, alerts go to the default recipients: ${defaults}.`;
  const at = nextRun(site);
  const next = at && (
    <>
      The next run is on <Time at={at} />, your time.
    </>
  );
  const test = (
    <ActionButton action={testAlerts} values={values}>
      Send a Test Alert
    </ActionButton>
  );
  return (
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
      />
      <div hidden={!hasNews(site)}>
        <TextField
          name="newsMinutes"
          type="number"
          {...boundsOf(scheduleSettings.shape.newsMinutes)}
          label="Check for news every"
          unit="minutes"
          defaultValue={schedule.newsMinutes}
          description="0 turns it off."
        />
      </div>
      <TextareaField
        name="recipients"
        label="Send alerts to"
        rows={2}
        defaultValue={schedule.recipients}
        description={`E-mail addresses, one a line. ${mailIsSetUp() ? ifEmpty : NO_MAIL}`}
      />
    </Form>
  );
}
