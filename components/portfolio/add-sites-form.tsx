"use client";

import { type ReactNode, useState } from "react";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { createSite } from "@/components/sites/add-actions";
import { useAddressQuestions } from "@/components/sites/address-form";

const isList = (text: string): boolean => /\S[\s,;|]+[^\s,;|]/.test(text);

export function AddSitesForm({ lines = [], tags = [] }: { lines?: string[]; tags?: string[] }): ReactNode {
  const { fields, ask, forget } = useAddressQuestions();
  const [many, setMany] = useState(lines.length > 1);
  return (
    <Form action={createSite} submit={many ? "Add Sites" : "Add Site"} onDone={ask}>
      <TextareaField
        name="address"
        label="Site URLs"
        defaultValue={lines}
        rows={5}
        autoCapitalize="none"
        spellCheck={false}
        placeholder="example.com"
        description="One site, or many with one on each line. You can paste rows from a spreadsheet."
        onChange={({ target }) => {
          forget();
          setMany(isList(target.value));
        }}
      />
      <div hidden={many}>
        <TextField
          name="name"
          label="Name"
          disabled={many}
          description="Optional. What the site is called here and in its feeds."
        />
      </div>
      <TextField
        name="tags"
        label="Tags"
        defaultValue={tags.join(", ")}
        description="Optional. Put commas between them."
      />
      {fields}
    </Form>
  );
}
