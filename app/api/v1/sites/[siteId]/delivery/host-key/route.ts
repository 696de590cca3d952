import { deliveryEndpoints } from "@/lib/web/api/delivery";

export const DELETE = deliveryEndpoints.forgetHostKey;
