import type { ReactNode } from "react";
import { Badge } from "@/components/admin/panel";
import type { IndexState } from "@/lib/store/coverage/urls";

export function IndexBadge({ state }: { state: IndexState | null }): ReactNode {
  if (state === null) return <Badge>Not inspected</Badge>;
  return state === "indexed" ? <Badge tone="success">Indexed</Badge> : <Badge tone="warning">Not indexed</Badge>;
}
