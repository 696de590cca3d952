"use server";

import * as z from "zod";
import { ruleInput } from "@/lib/listing/rule-fields";
import { checkRule } from "@/lib/pages/rules/check";
import { previewRule } from "@/lib/pages/rules/preview";
import { addRule, deleteRule, moveRule, updateRule } from "@/lib/pages/rules/rules";
import { defineAction } from "@/lib/web/action";

export const createRule = defineAction({
  permission: "urls.edit",
  input: ruleInput,
  run: (rule, { site, user }) => addRule(site, rule, user),
});

export const changeRule = defineAction({
  permission: "urls.edit",
  input: ruleInput.extend({ id: z.int() }),
  run: ({ id, ...rule }, { site, user }) => updateRule(site, id, rule, user),
});

export const removeRule = defineAction({
  permission: "urls.edit",
  input: z.object({ id: z.int() }),
  run: ({ id }, { site, user }) => deleteRule(site, id, user),
});

export const reorderRule = defineAction({
  permission: "urls.edit",
  input: z.object({ id: z.int(), direction: z.enum(["up", "down"]) }),
  run: ({ id, direction }, { site, user }) => moveRule(site, id, direction, user),
});

export const tryRule = defineAction({
  permission: "urls.edit",
  quiet: true,
  input: ruleInput.extend({ id: z.int().optional() }),
  run: async ({ id, ...rule }, { site }) => ({ data: await previewRule(site, checkRule(site, rule), id) }),
});
