import type { ReactNode } from "react";
import { Badge } from "@/components/admin/panel";
import { VERDICTS } from "@/lib/listing/reasons";
import type { Effect, PreviewGroup } from "@/lib/pages/verdicts/preview";

export const EFFECTS: Record<Effect, ReactNode> = {
  leaves: <Badge tone="warning">Leaves the sitemap</Badge>,
  enters: <Badge tone="success">Enters the sitemap</Badge>,
  fetched: <Badge tone="info">Will be checked</Badge>,
  hints: <Badge tone="info">New priority or frequency</Badge>,
};

/** The status that a group's URLs would get if they leave, and otherwise the one that they have. */
export function reasonLabel({ effect, reason }: PreviewGroup): string {
  return `${effect === "leaves" ? "New" : "Current"} status: ${VERDICTS[reason].label}`;
}
