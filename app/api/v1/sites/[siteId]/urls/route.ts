import { urlEndpoints } from "@/lib/web/api/urls";

export const GET = urlEndpoints.listUrls;
