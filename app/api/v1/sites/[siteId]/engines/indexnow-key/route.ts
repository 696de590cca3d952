import { engineEndpoints } from "@/lib/web/api/engines";

export const POST = engineEndpoints.renewIndexNowKey;
