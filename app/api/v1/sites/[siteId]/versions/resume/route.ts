import { versionEndpoints } from "@/lib/web/api/versions";

export const POST = versionEndpoints.resumePublishing;
