"use client";

import type { ReactNode } from "react";
import { ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { LIMITS, MIB } from "@/lib/base/limits";
import type { Action } from "@/lib/web/action";
import { previewList } from "./actions";

const PURPOSES = [
  { value: "add", label: "Add them", description: "For pages that no link leads to." },
  { value: "exclude", label: "Exclude them" },
];
const LARGEST = `${LIMITS.uploadBytes / MIB} MiB`;

/** The server drops a request that is much too large before it can say why, so the size is checked here as well. */
const send: Action = async (values, form) => {
  const sizes = [...(form?.values() ?? [])].map((value) => new Blob([value]).size);
  if (sizes.every((size) => size <= LIMITS.uploadBytes)) return previewList(values, form);
  const notice = `The list is larger than the limit of ${LARGEST}. Split it, and import the parts one after another.`;
  return { ok: false, kind: "unreadable-list", notice, fields: { file: notice } };
};

export function ListForm({ siteId }: { siteId: number }): ReactNode {
  return (
    <Form action={send} values={{ siteId }} submit="Preview" label="Import URLs" stacked>
      <TextareaField
        name="text"
        label="Paste addresses"
        rows={7}
        description="One a line, in full or as paths such as /about/."
      />
      <TextField
        name="file"
        label="Or upload a file"
        type="file"
        description={`Text, CSV, an Excel workbook (.xlsx) or a sitemap, up to ${LARGEST}.`}
      />
      <ChoiceField name="purpose" label="What to do" options={PURPOSES} defaultValue="add" />
    </Form>
  );
}
