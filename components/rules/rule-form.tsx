"use client";

import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { HintFields } from "@/components/urls/hint-fields";
import type { StoredRule } from "@/lib/listing/rule-fields";
import type { RulePreview } from "@/lib/pages/rules/preview";
import type { ActionResult } from "@/lib/web/action";
import { changeRule, createRule, tryRule } from "./actions";
import { ConditionFields } from "./condition-fields";
import { ACTION_LABELS } from "./labels";
import { RuleEffect } from "./rule-effect";

const TYPING_PAUSE = 300;
const ACTION_OPTIONS = Object.entries(ACTION_LABELS).map(([value, label]) => ({ value, label }));

interface Typed {
  pattern: string;
  action: string;
  conditions: Record<string, unknown>;
}

const BLANK: Typed = { pattern: "", action: "exclude", conditions: {} };
const CONDITION = "conditions.";

function readTyped(form: HTMLFormElement): Typed {
  const fields = new FormData(form);
  const filled = [...fields].filter(([name, value]) => name.startsWith(CONDITION) && value !== "");
  const conditions = Object.fromEntries(filled.map(([name, value]) => [name.slice(CONDITION.length), value]));
  return { pattern: String(fields.get("pattern")), action: String(fields.get("action")), conditions };
}

/** Asks what the rule would match whenever typing pauses. An answer to an older question is dropped. */
function usePreview(
  siteId: number,
  id: number | undefined,
  { pattern, action, conditions }: Typed,
): ActionResult<RulePreview> | undefined {
  const [answer, setAnswer] = useState<ActionResult<RulePreview>>();
  useEffect(() => {
    if (pattern.trim() === "") return;
    let current = true;
    const timer = setTimeout(async () => {
      // Any priority will do: it changes nothing that is matched, and a rule that sets nothing would be refused.
      const result = await tryRule({ siteId, id, pattern, action, conditions, priority: 1 }).catch(() => undefined);
      if (current) setAnswer(result);
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [siteId, id, pattern, action, conditions]);
  return pattern.trim() === "" ? undefined : answer;
}

/** Adds a rule, or changes `rule`, whose pattern is given as people read it. */
export function RuleForm({ siteId, rule }: { siteId: number; rule?: StoredRule }): ReactNode {
  const [typed, setTyped] = useState<Typed>(rule ?? BLANK);
  const preview = usePreview(siteId, rule?.id, typed);

  function noteChange({ target }: FormEvent): void {
    const { form, name } = target as HTMLInputElement;
    const pattern = form?.querySelector<HTMLInputElement>("[name=pattern]");
    if (!form || !pattern) return;
    if (name.startsWith(CONDITION) && pattern.value === "") pattern.value = "*";
    setTyped(readTyped(form));
  }

  return (
    <Form
      action={rule ? changeRule : createRule}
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
        {preview && <RuleEffect result={preview} isConditional={Object.keys(typed.conditions).length > 0} />}
      </div>
      <HintFields changefreq={rule?.changefreq} priority={rule?.priority} note={rule?.note} />
    </Form>
  );
}
