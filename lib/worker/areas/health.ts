import type { Area } from "../area";

export const healthArea: Area = {};
