import { CHOICE_ACTIVITY, choiceUndo, undoChoice } from "../../pages/choices/choices";
import { decisions } from "../../pages/cleanup/decisions";
import { CLEANUP_ACTIVITY, undoCleanup } from "../../pages/cleanup/edit";
import { RULE_ACTIVITY, ruleUndo, undoRule } from "../../pages/rules/rules";
import { SETUP_ACTIVITY, SETUP_WITH_SPEED_ACTIVITY, setupUndo, undoSetup } from "../../pipeline/apply-setup";
import { defineUndo, type UndoHandler, type UndoHandlers } from "./handler";

function setupHandler(permission: "site.settings" | "speed.edit"): UndoHandler {
  return defineUndo({ permission, data: setupUndo, run: (data, { site }) => undoSetup(site, data) });
}

export const curationUndo: UndoHandlers = {
  [CHOICE_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: choiceUndo,
    run: (data, { site }) => undoChoice(site, data),
  }),
  [RULE_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: ruleUndo,
    run: (data, { site }) => undoRule(site, data),
  }),
  [CLEANUP_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: decisions,
    run: (data, { site }) => undoCleanup(site, data),
  }),
  [SETUP_ACTIVITY]: setupHandler("site.settings"),
  [SETUP_WITH_SPEED_ACTIVITY]: setupHandler("speed.edit"),
};
