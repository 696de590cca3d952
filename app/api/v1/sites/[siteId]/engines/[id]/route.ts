import { engineEndpoints } from "@/lib/web/api/engines";

export const PATCH = engineEndpoints.switchEngine;
export const DELETE = engineEndpoints.removeEngine;
