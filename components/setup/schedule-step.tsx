import type { ReactNode } from "react";
import { TextareaField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { TimetableFields } from "@/components/sites/schedule-fields";
import { mailIsSetUp, recipientsOf } from "@/lib/alerts/mail";
import { WEEKDAYS } from "@/lib/settings/cron";
import { recommendSchedule } from "@/lib/sites/schedule";
import { currentScreen } from "@/lib/web/screen";
import { finishSetup } from "./actions";
import type { StepProps } from "./step-props";

const LONG_CRAWL = "The first crawl took longer than a night, so once a week is selected.";
const NO_MAIL = "They go out once an administrator has set up mail, under Settings, E-mail.";

export function ScheduleStep({ site }: StepProps): ReactNode {
  const { schedule, general } = site.settings;
  const recommended = recommendSchedule(site);
  const alerted = recipientsOf(site);
  const { user } = currentScreen();
  const defaults =
    schedule.recipients.length === 0 && alerted.length > 0 && `With none, they go to ${alerted.join(", ")}.`;
  return (
    <Form action={finishSetup} revision={schedule} values={{ siteId: site.id }} submit="Finish">
      <TimetableFields
        schedule={recommended}
        timeZone={general.timeZone}
        weekdays={WEEKDAYS}
        next={recommended !== schedule && LONG_CRAWL}
      />
      <TextareaField
        name="recipients"
        label="Send alerts to"
        rows={2}
        defaultValue={alerted.length === 0 && mailIsSetUp() ? [user.email] : schedule.recipients}
        description={mailIsSetUp() ? defaults : NO_MAIL}
      />
    </Form>
  );
}
