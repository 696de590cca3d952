"use client";

import { type ReactNode, useState } from "react";
import { ChoiceField, TextareaField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import type { EncodingSample } from "@/lib/pages/import/encoding";
import { previewList } from "./actions";
import { ListFileFields, withSizeCheck } from "./list-file";

const PURPOSES = [
  { value: "add", label: "Add them", description: "For pages that no link leads to." },
  { value: "exclude", label: "Exclude them" },
];
const send = withSizeCheck(previewList);

export function ListForm({ siteId }: { siteId: number }): ReactNode {
  const [samples, setSamples] = useState<EncodingSample[]>();
  return (
    <Form action={send} values={{ siteId }} submit="Preview" label="Import URLs" stacked onDone={setSamples}>
      <TextareaField
        name="text"
        label="Paste URLs"
        rows={7}
        description="One a line, in full or as paths such as /about/."
      />
      <ListFileFields label="Or upload a file" samples={samples} onChange={() => setSamples(undefined)} />
      <ChoiceField name="purpose" label="What to do" options={PURPOSES} defaultValue="add" />
    </Form>
  );
}
