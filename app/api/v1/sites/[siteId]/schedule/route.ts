import { scheduleEndpoints } from "@/lib/web/api/schedule";

export const GET = scheduleEndpoints.getSchedule;
export const PATCH = scheduleEndpoints.changeSchedule;
