import * as z from "zod";
import { MOST_URLS } from "../base/fields";

const percent = (value: number): z.ZodDefault<z.ZodNumber> => z.number().min(0).max(100).default(value);
const urls = (value: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(MOST_URLS).default(value);

/** Each pair holds a publication that passes the percentage and reaches the number of URLs. */
export const guardSettings = z.object({
  lossPercent: percent(30),
  lossUrls: urls(10),
  heavyLossPercent: percent(50),
  heavyLossUrls: urls(3),
  /** Held whatever share of the site this is. */
  massLossUrls: urls(5000),
  /** For a top-level folder or a language that has `partUrls` or more. */
  partPercent: percent(50),
  partUrls: urls(50),
  /** Lost to one page that was not published before. Here, reaching the percentage is enough. */
  onePagePercent: percent(5),
  onePageUrls: urls(10),
  redatePercent: percent(50),
  redateUrls: urls(200),
  growthFactor: z.number().min(1).max(1_000_000).default(2),
  growthUrls: urls(200),
});

export type GuardSettings = z.infer<typeof guardSettings>;
