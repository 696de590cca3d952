import GetForm from "next/form";
import type { ReactNode } from "react";
import { Toolbar } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import type { Version } from "@/lib/store/publish/versions";
import { versionName } from "./version-labels";

interface CompareFormProps {
  siteId: number;
  versions: Version[];
  from: number;
  to: number;
}

export function CompareForm({ siteId, versions, from, to }: CompareFormProps): ReactNode {
  const select = (name: string, label: string, value: number): ReactNode => (
    <label>
      {label}{" "}
      <select key={value} name={name} defaultValue={value}>
        {versions.map(({ number, state }) => (
          <option key={number} value={number}>
            {versionName({ number, state })}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <GetForm action={sitePath(siteId, "/versions/compare")} prefetch={false}>
      <Toolbar>
        {select("from", "Before", from)}
        {select("to", "After", to)}
        <button type="submit">Compare</button>
      </Toolbar>
    </GetForm>
  );
}
