import { cleanupEndpoints } from "@/lib/web/api/cleanup";

export const GET = cleanupEndpoints.listParameters;
