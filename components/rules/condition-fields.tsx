import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import { boundsOf } from "@/lib/base/fields";
import { AVAILABILITY_LABELS, hasConditions, type RuleConditions, ruleConditions } from "@/lib/listing/conditions";

const AVAILABILITY_OPTIONS = Object.entries({ "": "Any", ...AVAILABILITY_LABELS }).map(([value, label]) => ({
  value,
  label,
}));

export function ConditionFields({ conditions = {} }: { conditions?: RuleConditions }): ReactNode {
  const field = (key: keyof RuleConditions): { name: string; defaultValue?: string | number } => ({
    name: `conditions.${key}`,
    defaultValue: conditions[key],
  });
  const code = { spellCheck: false, autoCapitalize: "none" };
  const count = { type: "number", ...boundsOf(ruleConditions.shape.minDepth) };
  return (
    <details open={hasConditions(conditions)}>
      <summary>Conditions</summary>
      <p>A URL must meet each one that you fill in.</p>
      <TextField {...field("parameter")} {...code} label="Parameter" description="Such as sort, or sort=price*." />
      <TextField {...field("language")} {...code} label="Language" description="Such as fr, which covers fr-CA." />
      <TextField {...field("schemaType")} {...code} label="schema.org type" description="Such as Product, Event." />
      <SelectField {...field("availability")} label="Availability" options={AVAILABILITY_OPTIONS} />
      <TextField {...field("minDepth")} {...count} label="Depth, at least" unit="clicks from home" />
      <TextField {...field("maxDepth")} {...count} label="Depth, at most" unit="clicks from home" />
      <TextField {...field("minWords")} {...count} label="Word count, at least" />
      <TextField {...field("maxWords")} {...count} label="Word count, at most" />
    </details>
  );
}
