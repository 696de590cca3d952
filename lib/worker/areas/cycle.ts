import type { Area } from "../area";

export const cycleArea: Area = {};
