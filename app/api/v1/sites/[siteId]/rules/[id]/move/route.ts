import { ruleEndpoints } from "@/lib/web/api/rules";

export const POST = ruleEndpoints.moveRule;
