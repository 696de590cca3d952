import { engineEndpoints } from "@/lib/web/api/engines";

export const GET = engineEndpoints.listEngines;
export const POST = engineEndpoints.addEngine;
