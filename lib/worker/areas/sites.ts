import type { Area } from "../area";

export const sitesArea: Area = {};
