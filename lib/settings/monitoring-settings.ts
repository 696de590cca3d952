import * as z from "zod";
import { MOST_URLS } from "../base/fields";

export const MOST_KEY_PAGES = 100;

export const monitoringSettings = z.object({
  /** An incident opens at this many pages, at this share of the site, or for any key page. */
  incidentPages: z.int().min(1).max(MOST_URLS).default(5),
  incidentPercent: z.number().min(0).max(100).default(10),
  certificateDays: z.int().min(1).max(90).default(14),
  hourlyCheck: z.boolean().default(true),
  /** Paths. With none, the home page and the most linked pages are the key pages. */
  keyPages: z.array(z.string()).max(MOST_KEY_PAGES).default([]),
});
