import { siteEndpoints } from "@/lib/web/api/sites";

export const GET = siteEndpoints.getSite;
export const DELETE = siteEndpoints.deleteSite;
