import * as z from "zod";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

/** Who acts: a user, or (with no id) Mapwright itself. */
export const actorSchema = z.object({ id: z.string().nullable(), name: z.string() });
export type Actor = z.infer<typeof actorSchema>;

export const SCHEDULE: Actor = { id: null, name: "Schedule" };
export const COMMAND_LINE: Actor = { id: null, name: "Command line" };

export interface NewActivity {
  siteId: number | null;
  actor: Actor;
  kind: string;
  /** A sentence without its subject: "Excluded 3 URLs." */
  summary: string;
  /** What this kind's undo handler needs, as plain data. */
  undo?: unknown;
}

/** Returns the id that Undo takes. */
export function recordActivity({ siteId, actor, kind, summary, undo }: NewActivity): Promise<number> {
  const insert = sql(
    "INSERT INTO Activity (at, siteId, actorId, actorName, kind, summary, undo) VALUES (?, ?, ?, ?, ?, ?, ?)",
  );
  const json = undo === undefined ? null : JSON.stringify(undo);
  return write(() => Number(insert.run(Date.now(), siteId, actor.id, actor.name, kind, summary, json).lastInsertRowid));
}
