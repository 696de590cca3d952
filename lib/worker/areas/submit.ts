import type { Area } from "../area";

export const submitArea: Area = {};
