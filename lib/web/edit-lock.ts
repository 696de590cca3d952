import { withLock } from "../jobs/lock";

/** Saves of one name, for one site, take turns, whether they come from a form or from the API. */
export function withEditLock<T>(name: string, siteId: number | undefined, work: () => Promise<T>): Promise<T> {
  return withLock(`edit-${name}-${siteId ?? "all"}`, work);
}
