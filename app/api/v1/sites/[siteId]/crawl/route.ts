import { stepEndpoints } from "@/lib/web/api/steps";

export const GET = stepEndpoints.getCrawl;
export const POST = stepEndpoints.crawl;
