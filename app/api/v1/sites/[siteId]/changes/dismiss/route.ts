import { changeEndpoints } from "@/lib/web/api/changes";

export const POST = changeEndpoints.dismissChange;
