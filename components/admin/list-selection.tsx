"use client";

import { createContext, type ReactNode, use, useState } from "react";
import { formatCount } from "@/lib/base/words";
import type { Action, Values } from "@/lib/web/action";
import { Button } from "./action-button";
import { type Confirmation, ConfirmDialog } from "./confirm-dialog";
import { showFlash } from "./flash-store";
import styles from "./list-table.module.css";
import { useAction, useLoadingProps } from "./use-action";

type Id = string | number;

/** The chosen action is called with both sets of values, the ticked `ids`, and `all`. */
export interface Bulk {
  values?: Values;
  actions: {
    label: string;
    action: Action;
    values?: Values;
    confirm?: Confirmation;
    /** Text that the action needs, typed beside it. */
    field?: { name: string; label: string };
  }[];
  /** Offer "Select all N matching", which makes `all` true: the action then goes by a filter among its values. */
  allMatching?: boolean;
}

interface SelectionState {
  onPage: Id[];
  ticked: Id[];
  all: boolean;
  select(ticked: Id[], all?: boolean): void;
}

const SelectionContext = createContext<SelectionState>({ onPage: [], ticked: [], all: false, select: () => {} });

/** What is ticked. It is forgotten when `view` (the search, filters and page) changes. */
export function Selection({ ids, view, children }: { ids: Id[]; view: string; children: ReactNode }): ReactNode {
  const [state, setState] = useState({ view, ticked: [] as Id[], all: false });
  if (state.view !== view) setState({ view, ticked: [], all: false });
  const ticked = state.all ? ids : ids.filter((id) => state.ticked.includes(id));
  const select = (chosen: Id[], all = false): void => setState({ view, ticked: chosen, all });
  return <SelectionContext value={{ onPage: ids, ticked, all: state.all, select }}>{children}</SelectionContext>;
}

export function RowCheckbox({ id, label }: { id: Id; label: string }): ReactNode {
  const { ticked, select } = use(SelectionContext);
  const checked = ticked.includes(id);
  const toggle = (): void => select(checked ? ticked.filter((other) => other !== id) : [...ticked, id]);
  return (
    <input type="checkbox" aria-label={`Select ${label}`} checked={checked} onChange={toggle} {...useLoadingProps()} />
  );
}

export function SelectAll(): ReactNode {
  const { onPage, ticked, select } = use(SelectionContext);
  const checked = ticked.length > 0 && ticked.length === onPage.length;
  return (
    <input
      type="checkbox"
      aria-label="Select all"
      checked={checked}
      onChange={() => select(checked ? [] : onPage)}
      {...useLoadingProps()}
    />
  );
}

export function SelectMatching({ total }: { total: number }): ReactNode {
  const { onPage, ticked, all, select } = use(SelectionContext);
  const offered = ticked.length > 0 && ticked.length === onPage.length && total > onPage.length;
  return (
    <div aria-live="polite">
      {offered && (
        <p className={styles.matching}>
          {all
            ? `All ${formatCount(total)} matching are selected. `
            : `The ${ticked.length} on this page are selected. `}
          <Button look="link" onClick={() => (all ? select([]) : select(onPage, true))}>
            {all ? "Clear the selection" : `Select all ${formatCount(total)} matching`}
          </Button>
        </p>
      )}
    </div>
  );
}

export function BulkActions({ bulk }: { bulk: Bulk }): ReactNode {
  const { ticked, all, select } = use(SelectionContext);
  const { run, pending } = useAction();
  const [label, setLabel] = useState("");
  const [text, setText] = useState("");
  const [asking, setAsking] = useState(false);
  const chosen = bulk.actions.find((action) => action.label === label);

  async function act(): Promise<void> {
    if (!chosen) return;
    const typed = chosen.field && { [chosen.field.name]: text };
    const result = await run(chosen.action, { ...bulk.values, ...chosen.values, ...typed, ids: ticked, all });
    if (result.ok) select([]);
  }

  function apply(): void {
    if (!chosen || ticked.length === 0) {
      showFlash({ text: "Tick some rows and choose a bulk action first.", tone: "error", path: location.pathname });
    } else if (chosen.confirm) setAsking(true);
    else void act();
  }

  return (
    <div className={styles.group}>
      <select
        aria-label="Bulk action"
        value={label}
        onChange={(event) => setLabel(event.target.value)}
        {...useLoadingProps()}
      >
        <option value="">Bulk actions</option>
        {bulk.actions.map((action) => (
          <option key={action.label}>{action.label}</option>
        ))}
      </select>
      {chosen?.field && (
        <input
          aria-label={chosen.field.label}
          placeholder={chosen.field.label}
          size={24}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && !pending && apply()}
        />
      )}
      <Button pending={pending} onClick={apply}>
        Apply
      </Button>
      {chosen?.confirm && (
        <ConfirmDialog {...chosen.confirm} danger open={asking} onClose={() => setAsking(false)} onConfirm={act} />
      )}
    </div>
  );
}
