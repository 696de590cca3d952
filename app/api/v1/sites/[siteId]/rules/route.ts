import { ruleEndpoints } from "@/lib/web/api/rules";

export const GET = ruleEndpoints.listRules;
export const POST = ruleEndpoints.addRule;
