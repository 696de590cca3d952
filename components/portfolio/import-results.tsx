import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge, Toolbar } from "@/components/admin/panel";
import { answerForSites } from "@/components/sites/add-actions";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import type { SiteImport } from "@/lib/pipeline/import-sites";
import type { AddressQuestion } from "@/lib/sites/locate-site";
import type { ImportLine, LineOutcome } from "@/lib/sites/pasted-sites";
import { findSites } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import type { Tone } from "@/lib/web/action";
import styles from "./portfolio.module.css";

type Row = ImportLine & { place: number };

const STATES: Record<LineOutcome["state"], { label: string; counted: string; tone?: Tone }> = {
  added: { label: "Added", counted: "added", tone: "success" },
  waiting: { label: "Checking…", counted: "being checked", tone: "info" },
  question: { label: "Not added yet", counted: "waiting for your answer", tone: "warning" },
  exists: { label: "Already here", counted: "already here" },
  repeat: { label: "Repeated", counted: "repeated" },
  refused: { label: "Skipped", counted: "skipped", tone: "error" },
};

function answersTo(question: AddressQuestion): { label: string; folder?: string }[] {
  if (question.ask !== "folder") return [{ label: question.ask === "private" ? "Allow and add" : "Add anyway" }];
  return question.folders.map((folder) => ({
    label: folder === "/" ? "Add the whole site" : `Add only ${displayPath(folder)}`,
    folder,
  }));
}

function Question({ listId, row, question }: { listId: number; row: Row; question: AddressQuestion }): ReactNode {
  return (
    <span className={styles.answers}>
      {question.ask === "folder" ? "That URL lies inside a site." : question.problem.message}
      {answersTo(question).map(({ label, folder }) => (
        <ActionButton
          key={label}
          look="link"
          aria-label={`${label}: ${row.text}`}
          action={answerForSites}
          values={{ listId, ask: question.ask, places: [row.place], folder }}
        >
          {label}
        </ActionButton>
      ))}
    </span>
  );
}

function columnsOf(listId: number, names: Map<number, string>): Column<Row>[] {
  function details(row: Row): ReactNode {
    const { outcome } = row;
    if (outcome.state === "waiting") return null;
    if (outcome.state === "question") return <Question listId={listId} row={row} question={outcome.question} />;
    if (outcome.state === "repeat") return `The same site as on line ${outcome.ofLine}.`;
    if (outcome.state === "refused") return describeProblem(outcome.problem);
    const name = names.get(outcome.siteId);
    return name === undefined ? "It has been deleted since." : <Link href={sitePath(outcome.siteId)}>{name}</Link>;
  }
  return [
    { key: "text", label: "Pasted", width: "30%", cell: ({ text }) => text },
    { key: "line", label: "Line", numeric: true, cell: ({ number }) => number },
    {
      key: "result",
      label: "Result",
      cell: ({ outcome: { state } }) => <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>,
    },
    { key: "details", label: "Details", width: "50%", cell: details },
  ];
}

const ANSWER_ALL: Record<AddressQuestion["ask"], (count: number) => string> = {
  private: (count) => `Allow ${plural(count, "Private Site")}`,
  folder: (count) => `Add ${plural(count, "Whole Site")}`,
  down: (count) => `Add ${plural(count, "Unreachable Site")} Anyway`,
};

/** What became of each line of a pasted list, with buttons for the questions that are still open. */
export function ImportResults({ listId, list: { lines, tags } }: { listId: number; list: SiteImport }): ReactNode {
  const rows = lines.map((line, place) => ({ ...line, place }));
  const sites = findSites(lines.flatMap(({ outcome }) => ("siteId" in outcome ? outcome.siteId : [])));
  const count = (state: string): number => lines.filter(({ outcome }) => outcome.state === state).length;
  const summary = Object.entries(STATES).flatMap(([state, { counted }]) =>
    count(state) > 0 ? `${formatCount(count(state))} ${counted}` : [],
  );
  const asked = (ask: string): number[] =>
    rows.flatMap(({ outcome, place }) => (outcome.state === "question" && outcome.question.ask === ask ? place : []));
  return (
    <>
      <p role="status" aria-label="Progress">
        <strong>{summary.join(", ")}.</strong> {count("waiting") > 0 && "You can leave this screen."}
      </p>
      <Toolbar>
        {Object.entries(ANSWER_ALL).map(
          ([ask, label]) =>
            asked(ask).length > 1 && (
              <ActionButton key={ask} action={answerForSites} values={{ listId, ask, places: asked(ask) }}>
                {label(asked(ask).length)}
              </ActionButton>
            ),
        )}
        {sites.length > 0 && (
          <Link look="primary" href={tags[0] ? `/sites?${new URLSearchParams({ tag: tags[0] })}` : "/sites"}>
            Go to All Sites
          </Link>
        )}
      </Toolbar>
      {asked("private").length > 0 && (
        <p>Search engines cannot reach a private site, and everybody who works on it here will see its pages.</p>
      )}
      <ListTable
        label="Pasted lines"
        columns={columnsOf(listId, new Map(sites.map(({ id, name }) => [id, name])))}
        rows={rows}
        rowId={({ place }) => place}
        dense
        empty=""
      />
      {count("waiting") > 0 && <AutoRefresh every={1000} />}
    </>
  );
}
