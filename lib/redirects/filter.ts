import * as z from "zod";
import type { Outcome } from "../store/redirects/old-urls";
import { OUTCOMES } from "./outcomes";

export const oldUrlFilter = z.object({
  status: z.enum(Object.keys(OUTCOMES) as Outcome[]).optional(),
  review: z.enum(["suggested", "accepted", "rejected", "none"]).optional(),
  s: z.string().trim().max(300).optional(),
});
