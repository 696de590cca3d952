import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { plural } from "@/lib/base/words";
import { VERDICTS } from "@/lib/listing/reasons";
import { wordDiff } from "@/lib/pages/history/diff";
import type { EventKind, PageEvent } from "@/lib/store/pages/history";
import { dismiss } from "./actions";
import styles from "./dates.module.css";

const KINDS: Record<EventKind, { label: string; tone?: "success" | "info" | "warning"; sentence?: string }> = {
  new: { label: "New", tone: "success", sentence: "The page was found for the first time." },
  returned: { label: "Back", tone: "success", sentence: "The page can be listed again." },
  changed: { label: "Changed", tone: "info" },
  reverted: { label: "Changed back", tone: "info", sentence: "The page is again as it was last published." },
  removed: { label: "Removed", tone: "warning" },
  dated: { label: "Date set", sentence: "An editor set the date." },
};
const BRIEF_LENGTH = 200;
const BRIEF_PARTS = 9;

export function EventBadge({ event }: { event: PageEvent }): ReactNode {
  const { label, tone } = KINDS[event.kind];
  return event.dismissed ? <Badge>Not a real change</Badge> : <Badge tone={tone}>{label}</Badge>;
}

function Diff({ edit, brief }: { edit: PageEvent["edits"][number]; brief?: boolean }): ReactNode {
  const parts = wordDiff(edit, brief ? BRIEF_LENGTH : undefined);
  if (parts.length === 0) return <div>The page's earlier text was not kept, so the words cannot be compared.</div>;
  const isCut = brief && parts.length > BRIEF_PARTS;
  return (
    <p className={styles.diff} dir="auto">
      {parts.slice(0, isCut ? BRIEF_PARTS : undefined).map(({ kind, text }, place) => {
        const Tag = ({ same: "span", removed: "del", added: "ins" } as const)[kind];
        return <Tag key={place}>{text}</Tag>;
      })}
      {isCut && "…"}
    </p>
  );
}

/** What happened, in words. `brief` shows only the start of the first edit. */
export function EventDetails({ event, brief }: { event: PageEvent; brief?: boolean }): ReactNode {
  const { kind, reason, edits } = event;
  const sentence = reason ? VERDICTS[reason].sentence : KINDS[kind].sentence;
  const shown = brief ? edits.slice(0, 1) : edits;
  return (
    <>
      {sentence && <div>{sentence}</div>}
      {shown.map((edit, place) => (
        <Diff key={place} edit={edit} brief={brief} />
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
      Date: <Time at={dateBefore} fallback="none" /> → <Time at={dateAfter} fallback="none" />
    </small>
  );
}

export function DismissButton({ siteId, event }: { siteId: number; event: PageEvent }): ReactNode {
  if (event.kind !== "changed" || event.dismissed) return null;
  return (
    <ActionButton look="link" action={dismiss} values={{ siteId, pageId: event.pageId, eventId: event.id }}>
      This was not a real change
    </ActionButton>
  );
}
