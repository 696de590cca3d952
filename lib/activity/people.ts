import { type ActivityScope, loggedActors } from "../store/activity";

export interface Person {
  /** What the log is filtered by: a user's id, or the name of a part of Mapwright. */
  value: string;
  label: string;
}

/** Everybody in the log, once each, under the name that they have now. Administrators can tell namesakes apart. */
export async function peopleInLog(scope: ActivityScope): Promise<Person[]> {
  const actors = await loggedActors(scope);
  return actors
    .map(({ id, name, email }) => {
      const hasNamesake = actors.some((other) => other.name === name && other.id !== id);
      return { value: id ?? name, label: hasNamesake && email && scope === "all" ? `${name} (${email})` : name };
    })
    .sort((a, b) => a.label.localeCompare(b.label));
}
