import { Fragment, type ReactNode } from "react";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { boundsOf } from "@/lib/base/fields";
import { type GuardSettings, guardSettings } from "@/lib/settings/guard-settings";
import { saveSafetyCheck } from "./file-actions";

const SHARE = "% of the published URLs";

const LIMITS: Record<string, [name: keyof GuardSettings, label: string, unit: string][]> = {
  "Hold a large loss, at once or over 7 days": [
    ["lossPercent", "More than", SHARE],
    ["lossUrls", "And at least", "URLs"],
    ["heavyLossPercent", "Or more than", SHARE],
    ["heavyLossUrls", "And at least", "URLs"],
    ["massLossUrls", "Or any loss of", "URLs or more"],
  ],
  "Hold a loss in one top-level folder or language": [
    ["partPercent", "More than", "% of its URLs"],
    ["partUrls", "If it has", "URLs or more"],
  ],
  "Hold a loss to one new page, such as a maintenance or sign-in page": [
    ["onePagePercent", "At least", SHARE],
    ["onePageUrls", "And at least", "URLs"],
  ],
  "Hold many lastmod updates": [
    ["redatePercent", "On more than", SHARE],
    ["redateUrls", "And at least", "URLs"],
  ],
  "Hold sudden growth": [
    ["growthFactor", "To", "times as many URLs"],
    ["growthUrls", "And by at least", "URLs"],
  ],
};

export function SafetyCheckForm({ siteId, limits }: { siteId: number; limits: GuardSettings }): ReactNode {
  return (
    <Form action={saveSafetyCheck} revision={limits} values={{ siteId }} label="Safety check">
      {Object.entries(LIMITS).map(([heading, fields]) => (
        <Fragment key={heading}>
          <h3>{heading}</h3>
          {fields.map(([name, label, unit]) => (
            <TextField
              key={name}
              name={name}
              label={label}
              unit={unit}
              type="number"
              step="any"
              {...boundsOf(guardSettings.shape[name])}
              defaultValue={limits[name]}
            />
          ))}
        </Fragment>
      ))}
    </Form>
  );
}
