"use client";

import type { ReactNode } from "react";
import { CheckboxField, ChoiceField, TextareaField, TextField } from "@/components/admin/fields";
import type { DeliveryField } from "@/lib/deliver/fields";

interface FieldProps {
  name: string;
  field: DeliveryField;
  /** The public address of the site's folder. */
  root: string;
  saved: string | number | boolean | undefined;
  hasSecret: boolean;
  onServerChange(): void;
}

/** One field of a delivery method, drawn from its description. */
export function MethodField({ name, field, root, saved, hasSecret, onServerChange }: FieldProps): ReactNode {
  const { type, label, description, options } = field;
  const common = { name: `${type === "secret" ? "secret" : "method"}.${name}`, label, description };
  if (field.multiline) return <TextareaField {...common} rows={3} spellCheck={false} />;
  if (type === "secret") {
    const note = hasSecret ? "A login is saved. Leave this empty to keep it." : description;
    return <TextField {...common} type="password" description={note} />;
  }
  if (options) return <ChoiceField {...common} options={options} defaultValue={String(saved ?? options[0]?.value)} />;
  if (type === "boolean") {
    return (
      <CheckboxField {...common} defaultChecked={saved === true}>
        {field.caption}
      </CheckboxField>
    );
  }
  return (
    <TextField
      {...common}
      {...(type === "port" && { type: "number", min: 1, max: 65_535 })}
      defaultValue={String(saved ?? (type === "sitemapUrl" ? `${root}sitemap.xml` : ""))}
      placeholder={type === "folderUrl" ? root : field.default?.toString()}
      spellCheck={false}
      onChange={field.identifiesServer ? onServerChange : undefined}
    />
  );
}
