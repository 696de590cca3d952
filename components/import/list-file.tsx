import type { ReactNode } from "react";
import { ChoiceField, TextField } from "@/components/admin/fields";
import styles from "@/components/urls/urls.module.css";
import { LIMITS, MIB } from "@/lib/base/limits";
import type { EncodingSample } from "@/lib/pages/import/encoding";
import type { Action } from "@/lib/web/action";

const LARGEST = `${LIMITS.uploadBytes / MIB} MiB`;

/** The server drops a request that is much too large before it can say why, so the size is checked here as well. */
export function withSizeCheck<Data>(action: Action<Data>): Action<Data> {
  return async (values, form) => {
    const sizes = [...(form?.values() ?? [])].map((value) => new Blob([value]).size);
    if (sizes.every((size) => size <= LIMITS.uploadBytes)) return action(values, form);
    const notice = `The list is larger than the limit of ${LARGEST}. Split it, and import the parts one after another.`;
    return { ok: false, kind: "unreadable-list", notice, fields: { file: notice } };
  };
}

interface ListFileProps {
  label: string;
  /** From the server, for a file that is not Unicode. */
  samples?: EncodingSample[];
  onChange(): void;
}

/** The upload of a list of URLs. */
export function ListFileFields({ label, samples, onChange }: ListFileProps): ReactNode {
  const encodings = samples?.map(({ encoding, name, text }) => ({
    value: encoding,
    label: name,
    description: <bdi className={styles.path}>{text}</bdi>,
  }));
  return (
    <>
      <div onChange={onChange}>
        <TextField
          name="file"
          label={label}
          type="file"
          description={`Text, CSV, an Excel workbook (.xlsx) or a sitemap, up to ${LARGEST}.`}
        />
      </div>
      {encodings && <ChoiceField name="encoding" label="Which of these reads correctly?" options={encodings} />}
    </>
  );
}
