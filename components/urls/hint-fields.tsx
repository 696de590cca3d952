import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import { Advanced } from "@/components/admin/fold";
import { CHANGEFREQS } from "@/lib/listing/hints";

interface HintFieldsProps {
  changefreq?: string | null;
  priority?: number | null;
  note?: string | null;
}

/** What can be said of a page or of a pattern. */
export function HintFields({ changefreq, priority, note }: HintFieldsProps): ReactNode {
  return (
    <>
      <TextField name="note" label="Note" defaultValue={note} maxLength={500} description="Why, for other editors." />
      <Advanced open={Boolean(changefreq) || typeof priority === "number"}>
        <SelectField
          name="changefreq"
          label="Change frequency"
          options={[{ value: "", label: "Automatic" }, ...CHANGEFREQS]}
          defaultValue={changefreq}
        />
        <TextField
          name="priority"
          label="Priority"
          type="number"
          min={0}
          max={1}
          step={0.1}
          defaultValue={priority}
          description="From 0 to 1, or empty. Google ignores priority and change frequency."
        />
      </Advanced>
    </>
  );
}
