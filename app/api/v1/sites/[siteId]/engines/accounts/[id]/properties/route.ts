import { engineAccountEndpoints } from "@/lib/web/api/engine-accounts";

export const GET = engineAccountEndpoints.listAccountProperties;
