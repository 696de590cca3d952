import type { ReactNode } from "react";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { describeProblem } from "@/lib/base/errors";
import { formatCount, plural } from "@/lib/base/words";
import { ENGINES, type EngineKind } from "@/lib/submit/engines/kinds";
import type { EngineView } from "@/lib/submit/engines/overview";
import type { EnginePlan, PlannedItem } from "@/lib/submit/plan";
import { fileNameOf, pathOf } from "@/lib/submit/receipts/subjects";
import type { Tone } from "@/lib/web/action";
import styles from "./submit.module.css";

const FILES_SHOWN = 10;
const CHANGES = { new: "new", changed: "changed", removed: "removed", asked: "home page" };

/** What it is for while it is off, and what it is linked to once it is on. */
export function EngineName({ kind, engine }: { kind: EngineKind; engine?: EngineView }): ReactNode {
  const linked = [engine?.account, engine?.property].filter(Boolean).join(", ") || engine?.address;
  const note = engine?.standIn ? "An imitation on this computer. No real engine hears anything." : linked;
  return (
    <>
      <strong>{engine?.name ?? ENGINES[kind].label}</strong>
      <p className={styles.note}>
        <small>{note || ENGINES[kind].purpose}</small>
      </p>
    </>
  );
}

function Item({ item, name }: { item: PlannedItem; name: string }): ReactNode {
  return (
    <li>
      {name} <small>({CHANGES[item.change]})</small>
    </li>
  );
}

/** What the next Submit sends: the counts, which open to the names. */
export function Waiting({ plan }: { plan: EnginePlan }): ReactNode {
  const { files, pages, blocker } = plan;
  if (blocker?.kind === "unavailable") return null;
  const queued = Math.max(0, plan.queued + plan.refused - files.length);
  const counts = [
    pages.count + queued > 0 && `${pages.more ? "Over " : ""}${plural(pages.count + queued, "URL")}`,
    files.length > 0 && plural(files.length, "file"),
  ].filter(Boolean);
  if (files.length + pages.sample.length === 0) return counts[0] ?? "Nothing new";
  const others = pages.count + queued - pages.sample.length;
  return (
    <details className={styles.waiting}>
      <summary>{counts.join(" and ")}</summary>
      <ul className={styles.items}>
        {pages.sample.map((item) => (
          <Item key={item.url} item={item} name={pathOf(item.url)} />
        ))}
        {others > 0 && <li>{plural(others, pages.sample.length > 0 ? "more URL" : "URL")}</li>}
        {files.slice(0, FILES_SHOWN).map((item) => (
          <Item key={item.url} item={item} name={fileNameOf(item.url)} />
        ))}
        {files.length > FILES_SHOWN && <li>{plural(files.length - FILES_SHOWN, "more file")}</li>}
      </ul>
    </details>
  );
}

function statusOf({ blocker, failure, queued, hasChanges, asked, acceptedAt }: EnginePlan): [string, Tone?] {
  if (blocker?.kind === "unavailable") return ["Unavailable"];
  if (blocker) return [blocker.kind === "key-file" ? "Needs its key file" : "Needs setting up", "warning"];
  if (failure) return failure.refused ? ["Refused", "error"] : ["Will try again", "warning"];
  if (asked) return ["Waiting for the sitemaps", "info"];
  if (queued > 0) return [`${formatCount(queued)} on the way`, "info"];
  if (hasChanges) return ["Ready to submit", "info"];
  return acceptedAt === null ? ["On"] : ["Up to date", "success"];
}

/** The status of an engine that is on. */
export function EngineStatus({ plan }: { plan: EnginePlan }): ReactNode {
  const [label, tone] = statusOf(plan);
  const { blocker, failure, warning, retryAt } = plan;
  // A missing key file, and why an engine is unavailable, are explained outside the table.
  const problem = blocker?.kind === "key-file" || blocker?.kind === "unavailable" ? undefined : (blocker ?? failure);
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {problem && <p className={styles.note}>{describeProblem(problem)}</p>}
      {warning && <p className={styles.note}>{describeProblem(warning)}</p>}
      {failure && retryAt !== null && (
        <p className={styles.note}>
          Next try: <Time at={retryAt} />
        </p>
      )}
    </>
  );
}
