import { setImmediate as nextTurn } from "node:timers/promises";
import { toWallClock } from "../../base/clock";
import { shorten } from "../../base/words";
import { VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { changesAfter, type LoggedChange } from "../../store/pages/change-log";
import { publicUrl } from "../../urls/scope";
import { CHANGE_LABELS, type ChangeQuery, toChangeFilter } from "../history/change-log";
import { wordDiff } from "../history/diff";
import { BOM, csvLine, isoTime } from "./format";

const LONGEST_TEXT = 1000;

function line({ scope, settings }: Site, change: LoggedChange): string {
  const { at, title, kind, reason, date, dismissed, edits } = change;
  const parts = edits.flatMap((edit) => wordDiff(edit, LONGEST_TEXT));
  const words = (side: "removed" | "added"): string =>
    shorten(parts.flatMap((part) => (part.kind === side ? part.text.trim() : [])).join(" … "), LONGEST_TEXT);
  return csvLine([
    toWallClock(at, settings.general.timeZone).replace("T", " "),
    publicUrl(scope, change),
    title,
    dismissed ? "Not a real change" : CHANGE_LABELS[kind],
    reason && VERDICTS[reason].label,
    words("removed"),
    words("added"),
    isoTime(date),
  ]);
}

/** Every change that a query matches, newest first, a chunk at a time. */
export async function* changesCsv(site: Site, query: ChangeQuery): AsyncGenerator<string> {
  const filter = toChangeFilter(site, query);
  const when = `Time (${site.settings.general.timeZone})`;
  yield BOM + csvLine([when, "URL", "Title", "Change", "Reason", "Text removed", "Text added", "lastmod"]);
  for (let rows = changesAfter(filter, undefined); rows.length > 0; rows = changesAfter(filter, rows.at(-1))) {
    yield rows.map((row) => line(site, row)).join("");
    await nextTurn();
  }
}
