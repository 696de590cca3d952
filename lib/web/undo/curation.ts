import { CHOICE_ACTIVITY, choiceUndo, undoChoice } from "../../pages/choices/choices";
import { decisions } from "../../pages/cleanup/decisions";
import { CLEANUP_ACTIVITY, undoCleanup } from "../../pages/cleanup/edit";
import { ruleEdit } from "../../pages/rules/reverse";
import { RULE_ACTIVITY, undoRule } from "../../pages/rules/rules";
import { SETUP_ACTIVITY, SETUP_WITH_SPEED_ACTIVITY, setupUndo, undoSetup } from "../../pipeline/apply-setup";
import { defineUndo, type UndoHandler, type UndoHandlers } from "./handler";

function setupHandler(permission: "site.settings" | "speed.edit"): UndoHandler {
  return defineUndo({
    permission,
    data: setupUndo,
    run: (data, { site, activityId }) => undoSetup(site, data, activityId),
  });
}

export const curationUndo: UndoHandlers = {
  [CHOICE_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: choiceUndo,
    run: (data, { site, user }) => undoChoice(site, data, user),
  }),
  [RULE_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: ruleEdit,
    run: (data, { site, activityId }) => undoRule(site, data, activityId),
  }),
  [CLEANUP_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: decisions,
    run: (data, { site, activityId }) => undoCleanup(site, data, activityId),
  }),
  [SETUP_ACTIVITY]: setupHandler("site.settings"),
  [SETUP_WITH_SPEED_ACTIVITY]: setupHandler("speed.edit"),
};
