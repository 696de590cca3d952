import type { Area } from "../area";

export const adminArea: Area = {};
