import * as z from "zod";
import { defineSetting } from "../settings/app-settings";

const KEPT = 20;

const restart = z.object({ at: z.number(), name: z.string(), cause: z.string() });
export type Restart = z.infer<typeof restart>;

/** The latest times that the worker or the dashboard ended unasked and was started again, newest first. */
export const restarts = defineSetting("restarts", z.array(restart).default([]));

export function recordRestart(name: string, cause: string): Promise<void> {
  return restarts.set([{ at: Date.now(), name, cause }, ...restarts.get()].slice(0, KEPT));
}
