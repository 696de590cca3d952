import * as z from "zod";

export const CHANGEFREQS = ["always", "hourly", "daily", "weekly", "monthly", "yearly", "never"] as const;

const PRIORITY_RANGE = "Give a priority from 0 to 1, such as 0.8.";

/** What an editor can say of a page or a pattern, apart from whether it is listed. Null says nothing. */
export const hints = z.object({
  changefreq: z.enum(CHANGEFREQS).nullable(),
  priority: z.number(PRIORITY_RANGE).min(0, PRIORITY_RANGE).max(1, PRIORITY_RANGE).nullable(),
  note: z.string().trim().max(500).nullable(),
});
