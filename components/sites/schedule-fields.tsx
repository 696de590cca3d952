"use client";

import { type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import type { ScheduleSettings } from "@/lib/settings/schedule-settings";

const FREQUENCIES: Record<ScheduleSettings["frequency"], string> = {
  hourly: "Every hour",
  daily: "Every day",
  weekly: "Every week",
  cron: "By a cron expression",
  off: "Never",
};

interface TimetableFieldsProps {
  schedule: ScheduleSettings;
  timeZone: string;
  weekdays: string[];
  /** When the saved schedule next runs. */
  next: ReactNode;
}

/** Shows only the fields that the chosen frequency uses. The others are still sent, so that they are kept. */
export function TimetableFields({ schedule, timeZone, weekdays, next }: TimetableFieldsProps): ReactNode {
  const [frequency, setFrequency] = useState<string>(schedule.frequency);
  return (
    <>
      <SelectField
        name="frequency"
        label="Update the sitemaps"
        defaultValue={schedule.frequency}
        options={Object.entries(FREQUENCIES).map(([value, label]) => ({ value, label }))}
        onChange={(event) => setFrequency(event.target.value)}
        description={next}
      />
      <div hidden={frequency !== "weekly"}>
        <SelectField
          name="weekday"
          label="Day"
          defaultValue={schedule.weekday}
          options={weekdays.map((label, value) => ({ value, label }))}
        />
      </div>
      <div hidden={frequency === "cron" || frequency === "off"}>
        <TextField
          name="time"
          type="time"
          label="Time"
          defaultValue={schedule.time}
          description={frequency === "hourly" ? "Only the minutes count." : `In the site's time zone, ${timeZone}.`}
        />
      </div>
      <div hidden={frequency !== "cron"}>
        <TextField
          name="cron"
          label="Cron expression"
          defaultValue={schedule.cron}
          description={`Minute, hour, day, month and weekday in ${timeZone}: 30 4 * * 1-5 is 04:30 on weekdays.`}
        />
      </div>
    </>
  );
}
