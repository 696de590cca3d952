import { changesBetween } from "../../activity/changes";
import type { FieldChange } from "../../store/activity";
import { readChoice } from "../../store/pages/choices";

const LABELS = { changefreq: "Change frequency", priority: "Priority", note: "Note" } as const;
type Hint = keyof typeof LABELS;

/** For the activity log: what an edit is about to change on one URL, or with no `path` on many. */
export function hintChanges(
  siteId: number,
  path: string | undefined,
  edit: Partial<Record<Hint, unknown>>,
): FieldChange[] {
  const before = path === undefined ? undefined : readChoice(siteId, path);
  return (Object.keys(LABELS) as Hint[])
    .filter((hint) => edit[hint] !== undefined)
    .flatMap((hint) =>
      changesBetween({ [LABELS[hint]]: before ? before[hint] : "Each URL's own" }, { [LABELS[hint]]: edit[hint] }),
    );
}
