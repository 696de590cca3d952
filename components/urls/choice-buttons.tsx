import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { VERDICTS, type VerdictText } from "@/lib/listing/reasons";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { choose } from "./actions";

/** What an editor can decide about this URL. Nothing offers to list what the site forbids. */
export function ChoiceButtons({ siteId, page }: { siteId: number; page: UrlRow }): ReactNode {
  const { id, verdict, listing } = page;
  const { keepable }: VerdictText = VERDICTS[verdict];
  const waiting = verdict === "awaiting-review";
  const excluded = verdict === "excluded";
  const button = (kind: string, label: string): ReactNode => (
    <ActionButton action={choose} values={{ siteId, ids: [id], kind }} danger={kind === "exclude"}>
      {label}
    </ActionButton>
  );
  // One button that changes its words keeps the keyboard's place.
  return (
    <>
      {keepable && (waiting ? button("approve", "Approve") : button("include", "Include"))}
      {excluded ? button("include", "Include") : button("exclude", "Exclude")}
      {listing === "keep" && button("reset", "Follow Rules")}
    </>
  );
}
