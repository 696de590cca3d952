import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Diff } from "@/components/admin/diff";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { plural } from "@/lib/base/words";
import { VERDICTS } from "@/lib/listing/reasons";
import { CHANGE_LABELS } from "@/lib/pages/history/change-log";
import { wordDiff } from "@/lib/pages/history/diff";
import type { ChangeKind } from "@/lib/store/pages/change-log";
import type { EventKind, PageEvent } from "@/lib/store/pages/history";
import { dismiss } from "./actions";

/** An event in a page's history or in the site's log. */
type Event = Pick<PageEvent, "reason" | "edits" | "dismissed"> & { kind: EventKind | ChangeKind };

const LABELS = { ...CHANGE_LABELS, dated: "Date set" };
const KINDS: Record<Event["kind"], { tone?: "success" | "info" | "warning"; sentence?: string }> = {
  new: { tone: "success", sentence: "The page was found for the first time." },
  returned: { tone: "success", sentence: "The page can be in the sitemap again." },
  changed: { tone: "info" },
  reverted: { tone: "info", sentence: "The page is again as it was last published." },
  removed: { tone: "warning" },
  dated: { sentence: "An editor set the date." },
  excluded: {},
  included: { sentence: "An editor's choice, a rule or a setting put it in the sitemap." },
};
const BRIEF_LENGTH = 200;
const BRIEF_PARTS = 9;

export function EventBadge({ event }: { event: Event }): ReactNode {
  if (event.dismissed) return <Badge>Not a real change</Badge>;
  return <Badge tone={KINDS[event.kind].tone}>{LABELS[event.kind]}</Badge>;
}

function Edit({ edit, brief }: { edit: PageEvent["edits"][number]; brief?: boolean }): ReactNode {
  const parts = wordDiff(edit, brief ? BRIEF_LENGTH : undefined);
  if (parts.length === 0) return <div>The page's earlier text was not kept, so the words cannot be compared.</div>;
  const isCut = brief && parts.length > BRIEF_PARTS;
  return <Diff parts={isCut ? [...parts.slice(0, BRIEF_PARTS), { kind: "same", text: "…" }] : parts} />;
}

/** What happened, in words. `brief` shows only the start of the first edit. */
export function EventDetails({ event, brief }: { event: Event; brief?: boolean }): ReactNode {
  const { kind, reason, edits } = event;
  const sentence = reason ? VERDICTS[reason].sentence : KINDS[kind].sentence;
  const shown = brief ? edits.slice(0, 1) : edits;
  return (
    <>
      {sentence && <div>{sentence}</div>}
      {kind === "changed" && edits.length === 0 && <div>The words that changed are no longer kept.</div>}
      {shown.map((edit, place) => (
        <Edit key={place} edit={edit} brief={brief} />
      ))}
      {shown.length < edits.length && <small>And {plural(edits.length - shown.length, "other edit")}.</small>}
    </>
  );
}

/** How an event moved the page's date, if it did. */
export function DateMove({ event: { dateBefore, dateAfter, dismissed } }: { event: PageEvent }): ReactNode {
  if (dismissed || dateBefore === dateAfter) return null;
  return (
    <small>
      <code>lastmod</code> updated from <Time at={dateBefore} fallback="none" /> to{" "}
      <Time at={dateAfter} fallback="none" />
    </small>
  );
}

export function DismissButton({
  siteId,
  event,
}: {
  siteId: number;
  event: Event & Pick<PageEvent, "id" | "pageId">;
}): ReactNode {
  if (event.kind !== "changed" || event.dismissed) return null;
  return (
    <ActionButton look="link" action={dismiss} values={{ siteId, pageId: event.pageId, eventId: event.id }}>
      This was not a real change
    </ActionButton>
  );
}
