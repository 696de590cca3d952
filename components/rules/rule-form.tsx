"use client";

import { type ReactNode, useEffect, useState } from "react";
import { SelectField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { HintFields } from "@/components/urls/hint-fields";
import type { StoredRule } from "@/lib/listing/rule-fields";
import type { RulePreview } from "@/lib/pages/rules/preview";
import type { ActionResult } from "@/lib/web/action";
import { changeRule, createRule, tryRule } from "./actions";
import { ACTION_LABELS } from "./labels";
import { RuleEffect } from "./rule-effect";

const TYPING_PAUSE = 300;
const ACTION_OPTIONS = Object.entries(ACTION_LABELS).map(([value, label]) => ({ value, label }));

/** Asks what the rule would match whenever typing pauses. An answer to an older question is dropped. */
function usePreview(
  siteId: number,
  id: number | undefined,
  pattern: string,
  action: string,
): ActionResult<RulePreview> | undefined {
  const [answer, setAnswer] = useState<ActionResult<RulePreview>>();
  useEffect(() => {
    if (pattern.trim() === "") return;
    let current = true;
    const timer = setTimeout(async () => {
      // Any priority will do: it changes nothing that is matched, and a rule that sets nothing would be refused.
      const result = await tryRule({ siteId, id, pattern, action, priority: 1 }).catch(() => undefined);
      if (current) setAnswer(result);
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [siteId, id, pattern, action]);
  return pattern.trim() === "" ? undefined : answer;
}

/** Adds a rule, or changes `rule`, whose pattern is given as people read it. */
export function RuleForm({ siteId, rule }: { siteId: number; rule?: StoredRule }): ReactNode {
  const blank = { pattern: "", action: "exclude" };
  const [typed, setTyped] = useState<typeof blank>(rule ?? blank);
  const preview = usePreview(siteId, rule?.id, typed.pattern, typed.action);
  return (
    <Form
      action={rule ? changeRule : createRule}
      values={{ siteId, id: rule?.id }}
      submit={rule ? "Update Rule" : "Add Rule"}
      label={rule ? "Edit rule" : "Add a rule"}
      stacked={!rule}
      reset={!rule}
      onDone={() => setTyped(blank)}
    >
      <TextField
        name="pattern"
        label="Pattern"
        defaultValue={rule?.pattern}
        placeholder="/tag/*"
        spellCheck={false}
        autoCapitalize="none"
        onChange={({ target }) => setTyped((was) => ({ ...was, pattern: target.value }))}
        description="* is any run of characters. The pattern must match the whole path, with its parameters."
      />
      <SelectField
        name="action"
        label="Action"
        options={ACTION_OPTIONS}
        defaultValue={rule?.action ?? blank.action}
        onChange={({ target }) => setTyped((was) => ({ ...was, action: target.value }))}
        description={typed.action === "skip" && "Pages that only these link to will no longer be found."}
      />
      <div aria-live="polite">{preview && <RuleEffect result={preview} />}</div>
      <HintFields changefreq={rule?.changefreq} priority={rule?.priority} note={rule?.note} />
    </Form>
  );
}
