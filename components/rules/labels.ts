import type { StoredRule } from "@/lib/listing/rule-fields";

export const ACTION_LABELS: Record<StoredRule["action"], string> = {
  exclude: "Exclude",
  include: "Include",
  skip: "Exclude, and don’t fetch",
  hint: "Only set frequency or priority",
};
