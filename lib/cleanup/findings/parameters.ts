import { growingCache } from "../../base/cache";
import type { ParameterRole } from "../../listing/cleanup";
import { formatPath, parsePath, sectionOf, withoutNumbers } from "../../urls/query";

/** What was learned of one parameter on one kind of address. */
export interface LearnedParameter {
  section: string;
  name: string;
  /** Null where no page gave evidence. */
  role: ParameterRole | null;
  urls: number;
  /** A URL that shows the role, and the one that it was compared with. */
  example: string;
  exampleBase: string | null;
}

type Evidence = Pick<LearnedParameter, "example" | "exampleBase">;

interface Tally extends Omit<LearnedParameter, "role"> {
  votes: Partial<Record<ParameterRole, Evidence & { weight: number }>>;
}

const FEWEST_IDLE = 2;

function contextOf(path: string, name: string): string {
  const { pathname, parameters } = parsePath(path);
  const others = formatPath(
    "",
    parameters.filter((parameter) => parameter.name !== name),
  );
  return `${sectionOf(pathname)}${withoutNumbers(others)} ${name}`;
}

function roleOf({ votes }: Tally): ParameterRole | null {
  const weight = (role: ParameterRole): number => votes[role]?.weight ?? 0;
  // One page of its own among many views is likelier one that changed between two fetches.
  const few = (weight("view") + weight("nothing")) / 10;
  if (weight("pages") > few) return "pages";
  if (weight("names") > few) return "names";
  if (weight("view") > 0) return "view";
  // Once may just be its default value.
  return weight("nothing") > FEWEST_IDLE ? "nothing" : null;
}

/** Counts the evidence for each parameter's role. */
export class ParameterRoles {
  private readonly tallies = growingCache<string, Tally>(2000);

  /** By the kind of address and the rest of the query: how often a parameter changed nothing there. */
  private readonly idle = growingCache<string, number>(20_000);

  /** Starts from what an earlier pass learned, if given. */
  constructor(known: readonly LearnedParameter[] = []) {
    for (const { role, ...rest } of known) {
      this.tallies.set(`${rest.section}?${rest.name}`, {
        ...rest,
        votes: role ? { [role]: { ...rest, weight: rest.urls } } : {},
      });
    }
  }

  /** Call for every known URL, fetched or not. */
  count(path: string): void {
    for (const name of new Set(parsePath(path).parameters.map(({ name }) => name))) this.tallyOf(path, name).urls++;
  }

  /** Of several parameters on a page of its own, any one may be what names it, so each gets only a slight vote. */
  vote(names: readonly string[], role: ParameterRole, evidence: Evidence): void {
    for (const name of names) {
      const { votes } = this.tallyOf(evidence.example, name);
      const key = contextOf(evidence.example, name);
      if (evidence.exampleBase) this.idle.set(key, (this.idle.get(key) ?? 0) + (role === "nothing" ? 1 : -Infinity));
      votes[role] ??= { ...evidence, weight: 0 };
      votes[role].weight += role === "names" && names.length > 1 ? 0.01 : 1;
    }
  }

  roleOf(path: string, name: string): ParameterRole | null {
    return roleOf(this.tallyOf(path, name));
  }

  /** A URL without the parameters that have changed nothing on several URLs like it, and something on none. */
  withoutIdle(path: string): string {
    const { pathname, parameters } = parsePath(path);
    return formatPath(
      pathname,
      parameters.filter(({ name }) => (this.idle.get(contextOf(path, name)) ?? 0) < FEWEST_IDLE),
    );
  }

  all(): LearnedParameter[] {
    return [...this.tallies.values()].map((tally) => {
      const role = roleOf(tally);
      const { example, exampleBase } = (role && tally.votes[role]) || tally;
      return { section: tally.section, name: tally.name, role, urls: tally.urls, example, exampleBase };
    });
  }

  private tallyOf(path: string, name: string): Tally {
    const section = sectionOf(parsePath(path).pathname);
    const key = `${section}?${name}`;
    const tally = this.tallies.get(key) ?? { section, name, urls: 0, example: path, exampleBase: null, votes: {} };
    this.tallies.set(key, tally);
    return tally;
  }
}
