"use client";

import { type ReactNode, useState } from "react";
import { ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import styles from "@/components/urls/urls.module.css";
import { LIMITS, MIB } from "@/lib/base/limits";
import type { EncodingSample } from "@/lib/pages/import/encoding";
import type { Action } from "@/lib/web/action";
import { previewList } from "./actions";

const PURPOSES = [
  { value: "add", label: "Add them", description: "For pages that no link leads to." },
  { value: "exclude", label: "Exclude them" },
];
const LARGEST = `${LIMITS.uploadBytes / MIB} MiB`;

/** The server drops a request that is much too large before it can say why, so the size is checked here as well. */
const send: Action<EncodingSample[]> = async (values, form) => {
  const sizes = [...(form?.values() ?? [])].map((value) => new Blob([value]).size);
  if (sizes.every((size) => size <= LIMITS.uploadBytes)) return previewList(values, form);
  const notice = `The list is larger than the limit of ${LARGEST}. Split it, and import the parts one after another.`;
  return { ok: false, kind: "unreadable-list", notice, fields: { file: notice } };
};

export function ListForm({ siteId }: { siteId: number }): ReactNode {
  const [samples, setSamples] = useState<EncodingSample[]>();
  const encodings = samples?.map(({ encoding, name, text }) => ({
    value: encoding,
    label: name,
    description: <bdi className={styles.path}>{text}</bdi>,
  }));
  return (
    <Form action={send} values={{ siteId }} submit="Preview" label="Import URLs" stacked onDone={setSamples}>
      <TextareaField
        name="text"
        label="Paste addresses"
        rows={7}
        description="One a line, in full or as paths such as /about/."
      />
      <div onChange={() => setSamples(undefined)}>
        <TextField
          name="file"
          label="Or upload a file"
          type="file"
          description={`Text, CSV, an Excel workbook (.xlsx) or a sitemap, up to ${LARGEST}.`}
        />
      </div>
      {encodings && <ChoiceField name="encoding" label="Which of these reads correctly?" options={encodings} />}
      <ChoiceField name="purpose" label="What to do" options={PURPOSES} defaultValue="add" />
    </Form>
  );
}
