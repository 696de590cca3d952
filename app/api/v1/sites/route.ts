import { siteEndpoints } from "@/lib/web/api/sites";

export const GET = siteEndpoints.listSites;
export const POST = siteEndpoints.addSite;
