import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { describeProblem, type Problem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { type EngineKind, isService } from "@/lib/submit/engines/kinds";
import type { EngineGroup, EngineView } from "@/lib/submit/engines/overview";
import type { EnginePlan } from "@/lib/submit/plan";
import { currentScreen } from "@/lib/web/screen";
import { EngineRowActions, TurnOn } from "./engine-buttons";
import { EngineName, EngineStatus, Waiting } from "./engine-cells";
import styles from "./submit.module.css";

interface Row {
  kind: EngineKind;
  /** Absent until the site has an engine of this kind. */
  engine?: EngineView;
  /** Absent while it is off. */
  plan?: EnginePlan;
  unavailable?: Problem;
}

/** Each of the site's engines, and each well-known one that it lacks. */
function rowsOf(groups: EngineGroup[], plans: EnginePlan[]): Row[] {
  return groups.flatMap(({ kind, engines, unavailable }): Row[] => {
    if (engines.length === 0) return isService(kind) ? [{ kind, unavailable }] : [];
    return engines.map((engine) => ({
      kind,
      engine,
      plan: plans.find(({ id }) => id === engine.id),
      unavailable: engine.blocker?.kind === "unavailable" ? engine.blocker : undefined,
    }));
  });
}

interface EngineTableProps {
  siteId: number;
  groups: EngineGroup[];
  plans: EnginePlan[];
}

export function EngineTable({ siteId, groups, plans }: EngineTableProps): ReactNode {
  const editor = can(currentScreen().user, "site.submit");
  const rows = rowsOf(groups, plans).sort((a, b) => Number(Boolean(a.unavailable)) - Number(Boolean(b.unavailable)));
  // One cause, such as a private site, often bars every engine.
  const reasons = new Set(rows.flatMap(({ unavailable }) => (unavailable ? describeProblem(unavailable) : [])));
  const columns: Column<Row>[] = [
    { key: "engine", label: "Engine", width: "34%", cell: (row) => <EngineName kind={row.kind} engine={row.engine} /> },
    {
      key: "status",
      label: "Status",
      cell: ({ kind, engine, plan, unavailable }) =>
        plan ? (
          <EngineStatus plan={plan} />
        ) : (
          <div className={styles.off}>
            <Badge>{unavailable ? "Unavailable" : "Off"}</Badge>
            {!unavailable && <TurnOn siteId={siteId} kind={kind} engine={engine} />}
          </div>
        ),
    },
    { key: "waiting", label: "Waiting", width: "20%", cell: ({ plan }) => plan && <Waiting plan={plan} /> },
    {
      key: "accepted",
      label: "Last submission",
      width: "20%",
      cell: ({ kind, engine }) =>
        engine && (
          <Link href={sitePath(siteId, "/submissions", { engine: kind })}>
            {engine.acceptedAt === null ? (
              "None received"
            ) : (
              <>
                Received <Time at={engine.acceptedAt} />
              </>
            )}
          </Link>
        ),
    },
  ];
  return (
    <>
      <ListTable
        label="Search engines"
        columns={columns}
        rows={rows}
        rowId={({ kind, engine }) => engine?.id ?? kind}
        rowActions={({ engine }) => editor && engine && <EngineRowActions siteId={siteId} engine={engine} />}
        empty=""
      />
      {[...reasons].map((reason) => (
        <p key={reason}>
          <strong>Unavailable:</strong> {reason}
        </p>
      ))}
    </>
  );
}
