import type { ReactNode } from "react";
import { SelectField } from "./fields";

/** The present zone is always offered, since the server's list may know it by another name. */
export function TimeZoneField({ zone, description }: { zone: string; description: string }): ReactNode {
  const zones = [...new Set(["UTC", zone, ...Intl.supportedValuesOf("timeZone")])];
  return (
    <SelectField name="timeZone" label="Time zone" options={zones} defaultValue={zone} description={description} />
  );
}
