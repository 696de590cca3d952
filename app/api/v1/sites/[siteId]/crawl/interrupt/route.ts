import { stepEndpoints } from "@/lib/web/api/steps";

export const POST = stepEndpoints.interruptCrawl;
