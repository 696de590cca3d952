import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import type { EnginePlan, PlannedItem, SubmitPlan } from "@/lib/submit/plan";
import { fileNameOf, pathOf } from "@/lib/submit/receipts/subjects";
import type { Tone } from "@/lib/web/action";
import styles from "./submit.module.css";

const FILES_SHOWN = 10;
const CHANGES = { new: "new", changed: "changed", removed: "removed", asked: "home page" };

function Item({ item, name }: { item: PlannedItem; name: string }): ReactNode {
  return (
    <li>
      {name} <small>({CHANGES[item.change]})</small>
    </li>
  );
}

function Changes({ engine }: { engine: EnginePlan }): ReactNode {
  const { files, pages, blocker } = engine;
  if (blocker?.kind === "unavailable") return "—";
  const inOutbox = Math.max(0, engine.queued + engine.refused - files.length);
  if (files.length + pages.count + inOutbox === 0) return "Nothing new";
  const others = pages.count - pages.sample.length;
  return (
    <ul className={styles.items}>
      {pages.sample.map((item) => (
        <Item key={item.url} item={item} name={pathOf(item.url)} />
      ))}
      {others > 0 && (
        <li>
          {pages.more && "Over "}
          {plural(others, pages.sample.length > 0 ? "more page" : "page")}
        </li>
      )}
      {files.slice(0, FILES_SHOWN).map((item) => (
        <Item key={item.url} item={item} name={fileNameOf(item.url)} />
      ))}
      {files.length > FILES_SHOWN && <li>{plural(files.length - FILES_SHOWN, "more file")}</li>}
      {inOutbox > 0 && <li>{plural(inOutbox, "page")} in the outbox</li>}
    </ul>
  );
}

function stateOf({ blocker, failure, queued, hasChanges, asked, acceptedAt }: EnginePlan): [string, Tone?] {
  if (blocker?.kind === "unavailable") return ["Unavailable"];
  if (blocker) return [blocker.kind === "key-file" ? "Needs its key file" : "Needs setting up", "warning"];
  if (failure) return failure.refused ? ["Refused", "error"] : ["Will try again", "warning"];
  if (asked) return ["Waiting for the files", "info"];
  if (queued > 0) return [`${formatCount(queued)} on the way`, "info"];
  if (hasChanges) return ["Ready to send", "info"];
  return acceptedAt === null ? ["Nothing sent yet"] : ["Up to date", "success"];
}

function State({ engine }: { engine: EnginePlan }): ReactNode {
  const [label, tone] = stateOf(engine);
  const { blocker, failure, warning, retryAt } = engine;
  // The key file has a panel of its own.
  const problem = blocker?.kind === "key-file" ? undefined : (blocker ?? failure);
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

const COLUMNS: Column<EnginePlan>[] = [
  {
    key: "engine",
    label: "Engine",
    width: "22%",
    cell: ({ name, standIn }) => (
      <>
        <strong>{name}</strong>
        {standIn && (
          <p className={styles.note}>
            <small>An imitation on this computer. No real engine hears anything.</small>
          </p>
        )}
      </>
    ),
  },
  { key: "changes", label: "Will be sent", width: "32%", cell: (engine) => <Changes engine={engine} /> },
  { key: "state", label: "State", cell: (engine) => <State engine={engine} /> },
  {
    key: "accepted",
    label: "Last received",
    width: "15%",
    cell: ({ acceptedAt }) => <Time at={acceptedAt} fallback="Never" />,
  },
];

export function PlanTable({ siteId, plan }: { siteId: number; plan: SubmitPlan }): ReactNode {
  return (
    <>
      <h2>What goes to whom</h2>
      <p>
        Each engine gets only what it has not accepted yet.{" "}
        <Link href={sitePath(siteId, "/engines")}>Manage engines</Link>
      </p>
      <ListTable label="What goes to whom" columns={COLUMNS} rows={plan.engines} rowId={({ id }) => id} empty="" />
    </>
  );
}
