import * as z from "zod";

export const scheduleSettings = z.object({});
