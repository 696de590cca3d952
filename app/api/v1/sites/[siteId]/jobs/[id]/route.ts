import { stepEndpoints } from "@/lib/web/api/steps";

export const GET = stepEndpoints.getJob;
