import { deliveryEndpoints } from "@/lib/web/api/delivery";

export const GET = deliveryEndpoints.getDelivery;
export const PATCH = deliveryEndpoints.changeDelivery;
