import { urlEndpoints } from "@/lib/web/api/urls";

export const POST = urlEndpoints.chooseUrls;
