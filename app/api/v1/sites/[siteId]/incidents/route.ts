import { incidentEndpoints } from "@/lib/web/api/incidents";

export const GET = incidentEndpoints.listIncidents;
