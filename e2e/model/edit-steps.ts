// What editors decide. A form or a preview is opened in one step and used in a later one, as in a tab left open.
import fc from "fast-check";
import { expect } from "vitest";
import { undo } from "@/components/admin/actions";
import { applyRulePreview, changeRule, createRule, tryRule } from "@/components/rules/actions";
import { setSitePaused } from "@/components/sites/actions";
import { saveSchedule } from "@/components/sites/schedule-actions";
import { choose, editUrl } from "@/components/urls/actions";
import { previewRule } from "@/lib/pages/rules/preview";
import { ruleChangeOf } from "@/lib/pages/rules/requests";
import { sql } from "@/lib/store/database/sql";
import { currentRules } from "@/lib/store/rules";
import { ruleRevision, urlRevision } from "@/lib/web/form-revisions";
import { RULE_FIELDS } from "./edit-rule";
import { PATHS } from "./servers";
import { pick, step } from "./step";

const idOf = (path) => sql("SELECT id FROM Page WHERE path = ?").get(path).id;
const listedPaths = () =>
  sql("SELECT path FROM Page WHERE verdict = 'listed'")
    .all()
    .map(({ path }) => path);
const named = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([field, value]) => [`${prefix} ${field}`, value]));
const ruleValues = (id, rule) =>
  named(`rule ${id}`, Object.fromEntries(RULE_FIELDS.map((field) => [field, rule[field]])));

/** A preview is the result: the change moves exactly the URLs that were shown, or is not made and moves none. */
async function applyAsShown(preview, apply) {
  const before = listedPaths();
  const result = await apply(preview.approval);
  const after = listedPaths();
  const moved = {
    leaves: before.filter((path) => !after.includes(path)),
    enters: after.filter((path) => !before.includes(path)),
  };
  for (const [effect, paths] of Object.entries(moved)) {
    const groups = result.undoId ? preview.groups.filter((group) => group.effect === effect) : [];
    expect(paths, effect).toHaveLength(groups.reduce((sum, { urls }) => sum + urls, 0));
    expect(paths).toEqual(expect.arrayContaining(groups.flatMap(({ examples }) => examples.map(({ path }) => path))));
  }
  return result;
}

/** Sends a form with one field changed. If a colleague has since given that field another value, it must be refused. */
async function saveForm({ opened, stored, prefix, change }, send) {
  const [[field, value]] = Object.entries(change);
  const result = await send({ ...opened, ...change, revision: opened });
  const isEdited = value !== opened[field];
  if (isEdited && ![opened[field], value].includes(stored[field]))
    expect(result, "a conflict").toMatchObject({ ok: false, kind: "edit-conflict" });
  return { result, decided: isEdited && value !== stored[field] ? named(prefix, change) : {} };
}

const oneOf = (fields) =>
  fc.constantFrom(...Object.entries(fields).flatMap(([field, values]) => values.map((value) => ({ [field]: value }))));
const PATTERNS = ["/a", "/copy", "/docs/*", "/docs/x", "*/x"];
const ACTIONS = ["exclude", "include"];

/** Each opens a screen, and returns what its button does. */
const SCREENS = {
  "a URL's settings": {
    choices: { path: fc.constantFrom("/a", "/b"), change: oneOf({ note: ["one", "two"], priority: [0.2, 0.8] }) },
    open({ real, act, path, change }) {
      const read = () => urlRevision(real.siteId, idOf(path));
      const opened = read();
      return () =>
        saveForm({ opened, stored: read(), prefix: path, change }, (values) =>
          act(editUrl, { ...values, id: idOf(path) }),
        );
    },
  },
  "the schedule": {
    choices: {
      change: oneOf({ time: ["04:00", "05:00"], publishing: ["editor", "automatic"], frequency: ["off", "daily"] }),
    },
    open({ real, act, change }) {
      const read = () => real.site().settings.schedule;
      const opened = read();
      return () =>
        saveForm({ opened, stored: read(), prefix: "schedule", change }, (values) => act(saveSchedule, values));
    },
  },
  "a new rule": {
    choices: { rule: fc.record({ pattern: fc.constantFrom(...PATTERNS), action: fc.constantFrom(...ACTIONS) }) },
    async open({ real, act, rule }) {
      const { data: preview } = await act(tryRule, rule);
      return async () => {
        const result = await applyAsShown(preview, (approval) => act(createRule, { ...rule, approval }));
        const made = currentRules(real.siteId).find(
          ({ pattern, action }) => pattern === rule.pattern && action === rule.action,
        );
        return { result, decided: result.ok && ruleValues(made.id, { ...made, ...rule }) };
      };
    },
  },
  "a rule's form": {
    choices: { which: fc.nat(3), change: oneOf({ pattern: PATTERNS, action: ACTIONS, note: ["one", "two"] }) },
    async open({ real, act, which, change }) {
      const rule = pick(currentRules(real.siteId), which);
      if (!rule) return undefined;
      const opened = ruleRevision(rule);
      const { data: preview } = await act(tryRule, { ...opened, ...change });
      const send = (values) => applyAsShown(preview, (approval) => act(changeRule, { ...values, approval }));
      return () => {
        const stored = currentRules(real.siteId).find(({ id }) => id === rule.id) ?? opened;
        return saveForm({ opened, stored, prefix: `rule ${rule.id}`, change }, send);
      };
    },
  },
  "a rule's button": {
    choices: { which: fc.nat(3), change: fc.constantFrom("up", "down", "delete") },
    async open({ real, act, which, change }) {
      const { id } = pick(currentRules(real.siteId), which) ?? {};
      if (!id) return undefined;
      const preview = await previewRule(real.site(), ruleChangeOf(real.site(), { id, change }));
      return async () => ({
        result: await applyAsShown(preview, (approval) => act(applyRulePreview, { id, change, approval })),
        ...(change === "delete" ? { decided: ruleValues(id, {}) } : { moves: true }),
      });
    },
  },
};

const screenSteps = Object.entries(SCREENS).flatMap(([name, { choices, open }]) => [
  step(`open ${name}`, choices, async (context) => {
    context.tabs.button = await open(context);
  }),
  step(`use ${name}`, choices, async (context) => (await open(context))?.()),
]);

const pressButton = step(
  "press the button of an open tab",
  {},
  ({ tabs }) => tabs.button(),
  (tabs) => Boolean(tabs.button),
);
const undoable = ({ edits }) => edits.filter(({ id }) => id !== undefined);
const undoStep = step(
  "undo",
  { which: fc.nat(7) },
  async ({ model, act, which }) => {
    const edit = pick(undoable(model), which);
    return { edit, result: await act(undo, { activityId: edit.id }) };
  },
  (_, model) => undoable(model).length > 0,
);

export const EDIT_STEPS = [
  ...screenSteps,
  ...Array(3).fill(pressButton),
  ...Array(4).fill(undoStep),
  ...Array(2).fill(
    step(
      "choose",
      { paths: fc.subarray(PATHS.slice(0, 4), { minLength: 1 }), kind: fc.constantFrom("exclude", "reset") },
      async ({ act, paths, kind }) => ({
        result: await act(choose, { ids: paths.map(idOf), kind }),
        decided: Object.fromEntries(paths.map((path) => [`${path} listing`, kind === "exclude" ? kind : null])),
      }),
    ),
  ),
  step("pause the site", { paused: fc.boolean() }, async ({ act, paused }) => ({
    result: await act(setSitePaused, { paused }),
    decided: { paused },
  })),
];
