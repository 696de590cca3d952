import * as z from "zod";
import { ruleInput, storedRule } from "../../listing/rule-fields";
import type { EditResult } from "../../pages/edit-result";
import { addRule, deleteRule, moveRule, updateRule } from "../../pages/rules/rules";
import { listRules } from "../../store/rules";
import { defineEndpoint } from "./endpoint";
import { notice } from "./schemas";

const rules = z.object({
  items: z.array(storedRule).describe("All of the site's rules, in the order that they apply."),
});
const returns = rules.extend({ notice });

async function withRules(siteId: number, change: Promise<EditResult>): Promise<z.input<typeof returns>> {
  const done = await change;
  return { notice: done.notice, items: await listRules(siteId) };
}

export const ruleEndpoints = {
  listRules: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/rules",
    summary: "List a site's rules",
    permission: "site.view",
    returns: rules,
    run: async ({ site }) => ({ items: await listRules(site.id) }),
  }),
  addRule: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/rules",
    summary: "Add a rule, unless the site has it already",
    permission: "urls.edit",
    body: ruleInput.strict(),
    returns,
    run: ({ site, user, body }) => withRules(site.id, addRule(site, body, user)),
  }),
  replaceRule: defineEndpoint({
    method: "PUT",
    path: "/sites/{siteId}/rules/{id}",
    summary: "Replace a rule",
    permission: "urls.edit",
    body: ruleInput.strict(),
    returns,
    run: ({ site, user, id, body }) => withRules(site.id, updateRule(site, id, body, user)),
  }),
  deleteRule: defineEndpoint({
    method: "DELETE",
    path: "/sites/{siteId}/rules/{id}",
    summary: "Delete a rule",
    permission: "urls.edit",
    returns,
    run: ({ site, user, id }) => withRules(site.id, deleteRule(site, id, user)),
  }),
  moveRule: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/rules/{id}/move",
    summary: "Move a rule one place",
    permission: "urls.edit",
    body: z.strictObject({ direction: z.enum(["up", "down"]) }),
    returns,
    run: ({ site, user, id, body }) => withRules(site.id, moveRule(site, id, body.direction, user)),
  }),
};
