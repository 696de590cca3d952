import { scheduleEndpoints } from "@/lib/web/api/schedule";

export const POST = scheduleEndpoints.testAlerts;
