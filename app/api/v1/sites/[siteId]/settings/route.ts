import { settingsEndpoints } from "@/lib/web/api/settings";

export const GET = settingsEndpoints.getSettings;
export const PATCH = settingsEndpoints.changeSettings;
