import GetForm from "next/form";
import type { ReactNode } from "react";
import { Toolbar } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import type { Version } from "@/lib/store/publish/versions";

interface CompareFormProps {
  siteId: number;
  versions: Version[];
  from: number;
  to: number;
}

export function CompareForm({ siteId, versions, from, to }: CompareFormProps): ReactNode {
  const select = (name: string, label: string, value: number): ReactNode => (
    <select key={value} name={name} aria-label={label} defaultValue={value}>
      {versions.map(({ number, state }) => (
        <option key={number} value={number}>
          {state === "draft" ? "The preview" : `Version ${number}`}
        </option>
      ))}
    </select>
  );
  return (
    <GetForm action={sitePath(siteId, "/versions/compare")} prefetch={false}>
      <Toolbar>
        <span>{select("from", "From version", from)}</span>
        with
        <span>{select("to", "To version", to)}</span>
        <button type="submit">Compare</button>
      </Toolbar>
    </GetForm>
  );
}
