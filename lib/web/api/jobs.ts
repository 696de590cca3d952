import * as z from "zod";
import { AppError } from "../../base/errors";
import { getJob } from "../../jobs/status";
import { problem, time } from "./schemas";

export const job = z.object({
  id: z.int(),
  kind: z.string(),
  state: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  runAt: time,
  finishedAt: time.nullable(),
  problem: problem.nullable().describe("Why it failed, or why its last attempt did."),
});

export function jobOf(siteId: number, id: number): z.input<typeof job> {
  const found = getJob(id);
  if (found?.siteId === siteId) return found;
  throw new AppError("no-such-job");
}
