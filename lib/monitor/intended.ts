import * as z from "zod";
import type { Actor } from "../activity/record";
import { allOrNothing, type UndoResult } from "../activity/undo-result";
import { AppError } from "../base/errors";
import { incidentTitle } from "../listing/incident-causes";
import type { Site } from "../sites/site";
import { insertActivity } from "../store/activity";
import { supersededIncidentIds } from "../store/monitor/incident-pages";
import { findIncident, type Incident, reopenIncident, setIntended } from "../store/monitor/incidents";
import { write } from "../store/transaction";
import { reviewIncidents } from "./review";

export const INTENDED_ACTIVITY = "incident.intended";
export const intendedUndo = z.object({ incidentId: z.int(), supersededIds: z.array(z.int()) });

export function getOpenIncident(site: Site, id: number): Incident {
  const incident = findIncident(site.id, id);
  if (!incident) throw new AppError("no-such-incident");
  if (incident.state !== "open") throw new AppError("incident-closed");
  return incident;
}

/**
 * Closes an incident without a repair, and so without an all-clear. `total` is the number of pages that the editor was
 * shown. Returns the id that Undo takes.
 */
export function markIntended(site: Site, { id, total }: Pick<Incident, "id" | "total">, actor: Actor): Promise<number> {
  return write(() => {
    const incident = getOpenIncident(site, id);
    if (incident.total > total) throw new AppError("incident-grew");
    // Pages that were noindex and were then deleted on purpose would otherwise keep their first incident open for good.
    const undo = { incidentId: id, supersededIds: supersededIncidentIds(incident) };
    for (const each of [id, ...undo.supersededIds]) setIntended(each, actor.name);
    const summary = `Marked an incident as intended: ${incidentTitle(incident)}.`;
    return insertActivity({ siteId: site.id, actor, kind: INTENDED_ACTIVITY, summary, undo });
  });
}

export async function undoIntended(site: Site, undo: z.infer<typeof intendedUndo>): Promise<UndoResult> {
  const [reopened = false] = await write(() =>
    [undo.incidentId, ...undo.supersededIds].map((id) => reopenIncident(site.id, id)),
  );
  await reviewIncidents(site);
  return allOrNothing(reopened, "the incident");
}
