"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { HintFields } from "@/components/urls/hint-fields";
import type { StoredRule } from "@/lib/listing/rule-fields";
import type { Action } from "@/lib/web/action";
import { changeRule, createRule } from "./actions";
import { ConditionFields } from "./condition-fields";
import { ACTION_LABELS } from "./labels";
import { RuleEffect } from "./rule-effect";
import { useRulePreview } from "./use-rule-preview";

const ACTION_OPTIONS = Object.entries(ACTION_LABELS).map(([value, label]) => ({ value, label }));

interface Typed {
  pattern: string;
  action: string;
  conditions: Record<string, unknown>;
  changefreq?: unknown;
  priority?: unknown;
}

const BLANK: Typed = { pattern: "", action: "exclude", conditions: {} };
const CONDITION = "conditions.";

function readTyped(form: HTMLFormElement): Typed {
  const fields = new FormData(form);
  const filled = [...fields].filter(([name, value]) => name.startsWith(CONDITION) && value !== "");
  const conditions = Object.fromEntries(filled.map(([name, value]) => [name.slice(CONDITION.length), value]));
  const hints = { changefreq: fields.get("changefreq"), priority: fields.get("priority") };
  return { pattern: String(fields.get("pattern")), action: String(fields.get("action")), conditions, ...hints };
}

/** Adds a rule, or changes `rule`, whose pattern is given as people read it. */
export function RuleForm({ siteId, rule }: { siteId: number; rule?: StoredRule }): ReactNode {
  const [typed, setTyped] = useState<Typed>(rule ?? BLANK);
  const question = typed.pattern.trim() === "" ? undefined : { ...typed, siteId, id: rule?.id };
  const { result: preview, isWaiting, askAgain } = useRulePreview(question);

  const save: Action = async (values, form) => {
    const approval = preview?.ok ? preview.data?.approval : undefined;
    const result = await (rule ? changeRule : createRule)({ ...values, approval }, form);
    if (result.ok || result.kind === "preview-outdated") askAgain();
    return result;
  };

  function noteChange({ target }: FormEvent): void {
    const { form, name } = target as HTMLInputElement;
    const pattern = form?.querySelector<HTMLInputElement>("[name=pattern]");
    if (!form || !pattern) return;
    if (name.startsWith(CONDITION) && pattern.value === "") pattern.value = "*";
    setTyped(readTyped(form));
  }

  return (
    <Form
      action={save}
      revision={rule}
      values={{ siteId, id: rule?.id }}
      submit={rule ? "Update Rule" : "Add Rule"}
      label={rule ? "Edit rule" : "Add a rule"}
      stacked={!rule}
      reset={!rule}
      onDone={() => setTyped(BLANK)}
      onChange={noteChange}
    >
      <TextField
        name="pattern"
        label="Pattern"
        defaultValue={rule?.pattern}
        placeholder="/tag/*"
        spellCheck={false}
        autoCapitalize="none"
        description="* is any run of characters. The pattern must match the whole path, with its parameters."
      />
      <ConditionFields conditions={rule?.conditions} />
      <SelectField
        name="action"
        label="Action"
        options={ACTION_OPTIONS}
        defaultValue={rule?.action ?? BLANK.action}
        description={typed.action === "skip" && "Pages that only these link to will no longer be found."}
      />
      <div aria-live="polite">
        {isWaiting && <p>Working out what this would do…</p>}
        {preview && <RuleEffect result={preview} isConditional={Object.keys(typed.conditions).length > 0} />}
      </div>
      <HintFields changefreq={rule?.changefreq} priority={rule?.priority} note={rule?.note} />
    </Form>
  );
}
