import type { Area } from "../area";

export const publisherArea: Area = {};
