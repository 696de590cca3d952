"use client";

import { type ReactNode, useState } from "react";
import { CheckboxField, ChoiceField, TextField } from "@/components/admin/fields";
import { Form, SubmitButton } from "@/components/admin/form";
import { Toolbar } from "@/components/admin/panel";
import { plural } from "@/lib/base/words";
import type { SetupPreview } from "@/lib/pipeline/apply-setup";
import { applySetupFile } from "./actions";
import { SetupChanges } from "./setup-changes";

const RULE_CHOICES = [
  { value: "add", label: "Add the file’s rules to each site’s own" },
  { value: "replace", label: "Replace each site’s rules" },
  { value: "keep", label: "Leave the rules as they are" },
];

interface SetupFormProps {
  siteId: number;
  /** The sites that the file may be applied to. */
  sites: { id: number; name: string }[];
}

/** It is sent twice: for the preview, then with that preview's approval. */
export function SetupForm({ siteId, sites }: SetupFormProps): ReactNode {
  const [preview, setPreview] = useState<SetupPreview>();
  const options = sites.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <div onChange={() => setPreview(undefined)}>
      <Form
        action={applySetupFile}
        values={{ siteId }}
        submit={false}
        label="Apply settings and rules"
        stacked
        onDone={setPreview}
      >
        <TextField name="file" label="Settings and rules file" type="file" accept=".json,application/json" />
        <ChoiceField name="siteIds" label="Sites" options={options} defaultValue={[siteId]} />
        <CheckboxField name="settings" label="Settings" defaultChecked>
          Apply the file’s settings
        </CheckboxField>
        <ChoiceField name="rules" label="Rules" options={RULE_CHOICES} defaultValue="add" />
        <Toolbar>
          <SubmitButton look={preview ? undefined : "primary"}>Show Changes</SubmitButton>
        </Toolbar>
        <div aria-live="polite">{preview && <SetupChanges preview={preview} />}</div>
        {preview && preview.sites.length > 0 && (
          <Toolbar>
            <SubmitButton look="primary" name="approval" value={preview.approval}>
              Apply to {plural(preview.sites.length, "Site")}
            </SubmitButton>
          </Toolbar>
        )}
      </Form>
    </div>
  );
}
