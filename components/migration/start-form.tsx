"use client";

import { type ReactNode, useState } from "react";
import {
  CheckboxField,
  ChoiceField,
  type Option,
  SelectField,
  TextareaField,
  TextField,
} from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { ListFileFields, withSizeCheck } from "@/components/import/list-file";
import { formatCount } from "@/lib/base/words";
import type { EncodingSample } from "@/lib/pages/import/encoding";
import { startMigrationCheck } from "./actions";

const send = withSizeCheck(startMigrationCheck);

interface StartFormProps {
  siteId: number;
  versions: Option[];
  /** How many URLs have clicks. */
  clicked: number;
}

export function StartForm({ siteId, versions, clicked }: StartFormProps): ReactNode {
  const first = versions.length > 0 ? "version" : "list";
  const [source, setSource] = useState(first);
  const [samples, setSamples] = useState<EncodingSample[]>();
  const sources = [
    { value: "version", label: "A published version", disabled: versions.length === 0 },
    { value: "sitemap", label: "A sitemap on the web" },
    { value: "list", label: "A file or a pasted list" },
    { value: "clicks", label: `URLs with clicks in Google (${formatCount(clicked)})`, disabled: clicked === 0 },
  ];
  return (
    <Form action={send} values={{ siteId }} submit="Start the Check" label="New migration check" onDone={setSamples}>
      <ChoiceField name="source" label="Old URLs from" options={sources} defaultValue={first} onChange={setSource} />
      {source === "version" && (
        <SelectField
          name="version"
          label="Version"
          options={versions}
          description="Choose one from before the rebuild."
        />
      )}
      {source === "sitemap" && (
        <TextField name="sitemap" label="Sitemap URL" inputMode="url" description="A sitemap index will do." />
      )}
      {source === "list" && (
        <>
          <ListFileFields label="File" samples={samples} onChange={() => setSamples(undefined)} />
          <TextareaField
            name="text"
            label="Or paste URLs"
            description="One a line, in full or as paths such as /about/."
          />
        </>
      )}
      <CheckboxField
        name="samePath"
        label="URLs on a former host"
        description="For a move that has not happened yet. Otherwise the former host itself is asked."
      >
        Ask this site for the same paths
      </CheckboxField>
    </Form>
  );
}
