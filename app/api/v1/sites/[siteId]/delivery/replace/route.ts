import { deliveryEndpoints } from "@/lib/web/api/delivery";

export const POST = deliveryEndpoints.replaceFiles;
