"use server";

import * as z from "zod";
import { isAppError } from "@/lib/base/errors";
import { MOST_URLS } from "@/lib/base/fields";
import { sitePath } from "@/lib/base/paths";
import { ruleInput } from "@/lib/listing/rule-fields";
import { checkRule, ruleKey } from "@/lib/pages/rules/check";
import { previewRule, type RuleChange } from "@/lib/pages/rules/preview";
import { applyRuleRequest, ruleRequest } from "@/lib/pages/rules/requests";
import { addRule, getRule, updateRule } from "@/lib/pages/rules/rules";
import { NO_EFFECT } from "@/lib/pages/verdicts/preview";
import type { Site } from "@/lib/sites/site";
import { countClickedUrls } from "@/lib/store/coverage/clicks";
import { defineAction, type Outcome } from "@/lib/web/action";
import { askAboutClicks } from "@/lib/web/clicks-question";
import { ruleRevision } from "@/lib/web/form-revisions";

const previewedRule = ruleInput.extend({
  approval: z.string().optional(),
  warned: z.int().min(0).max(MOST_URLS).optional(),
});

/** A preview holds the warning. A folder's button has none, and a form can be sent before its own has come. */
async function askUnlessPreviewed(
  site: Site,
  change: RuleChange,
  { approval, warned }: { approval?: string; warned?: number },
): Promise<Outcome<undefined> | undefined> {
  if (approval !== undefined || countClickedUrls(site.id) === 0) return undefined;
  return askAboutClicks((await previewRule(site, change)).clicked, warned);
}

export const createRule = defineAction({
  permission: "urls.edit",
  input: previewedRule,
  async run({ approval, warned, ...rule }, { site, user }) {
    const question = await askUnlessPreviewed(site, { kind: "add", rule: checkRule(site, rule) }, { approval, warned });
    return question ?? addRule(site, rule, user, { approval });
  },
});

export const changeRule = defineAction({
  permission: "urls.edit",
  input: previewedRule.extend({ id: z.int() }),
  edits: {
    name: "rule",
    revision: ({ id }, { site }) => ruleRevision(getRule(site.id, id)),
    // The preview showed what these do as a whole.
    together: [["pattern", "conditions", "action", "changefreq", "priority"]],
  },
  async run({ id, approval, warned, ...rule }, { site, user }) {
    const checked = checkRule(site, rule);
    if (ruleKey(checked) === ruleKey(getRule(site.id, id))) return updateRule(site, id, rule, user);
    const question = await askUnlessPreviewed(site, { kind: "update", id, rule: checked }, { approval, warned });
    return question ?? updateRule(site, id, rule, user, { approval });
  },
});

/** A change that affects no URL is made at once. Any other is shown first. */
export const requestRuleChange = defineAction({
  permission: "urls.edit",
  input: ruleRequest,
  run: (request, { site, user }) =>
    applyRuleRequest(site, request, user, NO_EFFECT).catch((error: unknown) => {
      if (!isAppError(error, "preview-outdated")) throw error;
      return { redirect: sitePath(site.id, "/rules/preview", request) };
    }),
});

export const applyRulePreview = defineAction({
  permission: "urls.edit",
  input: ruleRequest.extend({ approval: z.string() }),
  async run({ approval, ...request }, { site, user }) {
    return { ...(await applyRuleRequest(site, request, user, approval)), redirect: sitePath(site.id, "/rules") };
  },
});

export const tryRule = defineAction({
  permission: "urls.edit",
  quiet: true,
  input: ruleInput.extend({ id: z.int().optional() }),
  async run({ id, ...typed }, { site }) {
    const rule = checkRule(site, typed);
    return { data: await previewRule(site, id === undefined ? { kind: "add", rule } : { kind: "update", id, rule }) };
  },
});
