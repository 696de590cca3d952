"use client";

import { type ReactNode, useState } from "react";
import { ChoiceField, type Option, SelectField, TextareaField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { ACTION_LABELS } from "@/components/rules/labels";
import type { SiteDefaults } from "@/lib/pipeline/defaults/defaults";
import { ENGINES, NO_SETUP_KINDS, shortLabel } from "@/lib/submit/engines/kinds";
import { saveSiteDefaults } from "./actions";

const FREQUENCIES = [
  { value: "hourly", label: "Every hour" },
  { value: "daily", label: "Every day" },
  { value: "weekly", label: "Every week" },
  { value: "off", label: "Never" },
];

const PUBLISHING = [
  { value: "automatic", label: "Publish changes automatically" },
  { value: "editor", label: "Wait for an editor’s approval" },
];

const ENGINE_OPTIONS = NO_SETUP_KINDS.map((kind) => ({
  value: kind,
  label: shortLabel(kind),
  description: ENGINES[kind].purpose,
}));
const PATTERNS = { rows: 3, spellCheck: false, autoCapitalize: "none" };

interface DefaultsFormProps {
  defaults: SiteDefaults;
  accounts: Option[];
  weekdays: string[];
}

export function DefaultsForm({ defaults, accounts, weekdays }: DefaultsFormProps): ReactNode {
  const [frequency, setFrequency] = useState<string>();
  return (
    <Form action={saveSiteDefaults} revision={defaults} onDone={() => setFrequency(undefined)}>
      <h2>Rules</h2>
      <TextareaField
        {...PATTERNS}
        name="exclude"
        label={ACTION_LABELS.exclude}
        defaultValue={defaults.exclude}
        description="One pattern on each line, such as */tag/*. The * is any run of characters."
      />
      <TextareaField {...PATTERNS} name="skip" label={ACTION_LABELS.skip} defaultValue={defaults.skip} />
      <TextareaField
        {...PATTERNS}
        name="include"
        label={ACTION_LABELS.include}
        defaultValue={defaults.include}
        description="Exceptions to the two lists above."
      />
      <h2>Schedule</h2>
      <SelectField
        name="frequency"
        label="Run"
        options={FREQUENCIES}
        defaultValue={defaults.frequency}
        onChange={({ target }) => setFrequency(target.value)}
        description="Each site gets its own time, so that they do not all run at once."
      />
      <div hidden={(frequency ?? defaults.frequency) !== "weekly"}>
        <SelectField
          name="weekday"
          label="Day"
          options={weekdays.map((label, value) => ({ value, label }))}
          defaultValue={defaults.weekday}
        />
      </div>
      <ChoiceField name="publishing" label="After a crawl" options={PUBLISHING} defaultValue={defaults.publishing} />
      <h2>Search engines</h2>
      <ChoiceField name="engines" label="Turn on" options={ENGINE_OPTIONS} defaultValue={defaults.engines} />
      {accounts.length > 0 && (
        <ChoiceField
          name="accountIds"
          label="Accounts"
          options={accounts}
          defaultValue={defaults.accountIds}
          description="A site is connected if the account lists it."
        />
      )}
      <h2>Alerts</h2>
      <TextareaField
        name="recipients"
        label="Recipients"
        rows={3}
        defaultValue={defaults.recipients}
        description="One e-mail address on each line."
      />
    </Form>
  );
}
