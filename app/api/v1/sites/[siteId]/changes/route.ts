import { changeEndpoints } from "@/lib/web/api/changes";

export const GET = changeEndpoints.listChanges;
