import fc from "fast-check";
import { vi } from "vitest";
import { MINUTE } from "@/lib/base/clock";
import { checkEdit, checkUndo, readDecisions, readOrder, swaps } from "./edit-rule";
import { drain, tick } from "./installation";
import { emptyEvidence } from "./servers";
import { checkStatuses, readStatuses } from "./status-rule";

export const initialModel = () => ({
  /** What each editor has open, by kind of screen. */
  tabs: [{}, {}],
  edits: [],
  /** When somebody last meddled with the delivered files. */
  damagedAt: 0,
  /** An editor stopped or paused the crawl in this step. */
  interrupted: false,
});

/** One of `items`, by any number. */
export const pick = (items, number) => items[number % items.length];

/**
 * A command that one of the two editors gives, with `choices` made at random. The worker then does its work, and the
 * rules are checked. `run` returns what it decided, or the edit that it undid.
 */
export function step(name, choices, run, check = () => true) {
  return fc.record({ editor: fc.nat(1), ...choices }).map((chosen) => ({
    toString: () => `${name} ${JSON.stringify(chosen)}\n`,
    check: (model) => check(model.tabs[chosen.editor], model),
    async run(model, real) {
      vi.advanceTimersByTime(MINUTE);
      real.evidence = emptyEvidence();
      model.interrupted = false;
      const [statuses, before, order] = [readStatuses(real), readDecisions(real), readOrder(real)];
      const act = (action, values) => real.act(chosen.editor, action, values);
      const outcome = await run({ ...chosen, model, real, act, tabs: model.tabs[chosen.editor], decisions: before });
      await drain();
      await tick("alerts");
      checkStatuses(model, real, statuses);
      const states = { before, after: readDecisions(real), swapped: swaps(order, readOrder(real)) };
      (outcome?.edit ? checkUndo : checkEdit)(model, states, outcome);
    },
  }));
}
