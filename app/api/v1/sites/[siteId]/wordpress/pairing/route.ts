import { wordPressEndpoints } from "@/lib/web/api/wordpress";

export const POST = wordPressEndpoints.createPairingCode;
export const DELETE = wordPressEndpoints.unpairWordPress;
