import type { Area } from "../area";

export const curationArea: Area = {};
