import { healthEndpoints } from "@/lib/web/api/health";

export const GET = healthEndpoints.listFindings;
