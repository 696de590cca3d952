import { ruleEndpoints } from "@/lib/web/api/rules";

export const PUT = ruleEndpoints.replaceRule;
export const DELETE = ruleEndpoints.deleteRule;
