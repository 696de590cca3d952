import { versionEndpoints } from "@/lib/web/api/versions";

export const GET = versionEndpoints.getVersion;
