import type { Area } from "../area";

export const deliverArea: Area = {};
