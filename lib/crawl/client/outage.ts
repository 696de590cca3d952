import type { NamedProblem } from "../../base/errors";
import type { Failure, InspectionTask } from "../../inspect/types";

type Outcome = Failure | { kind: "answer" | "unchanged" | "download" };

const UNANSWERED_IN_A_ROW = 3;
const PROBES = 5;
/** Waiting out this many pages takes too long, even on a site whose home page answers, as it may from a cache. */
const MANY_PAGES_LEFT = 10;

const NO_CONNECTION = ["dns", "refused", "no-route", "reset", "connection-failed", "proxy-failed"];
/** What a proxy or a CDN says for the server behind it. */
const GATEWAY_TIMEOUT = [504, 522, 524];
const GATEWAY_FAILURE = [502, 520, 521, 523];

export function timedOut({ problem, status = 0 }: Failure): boolean {
  return problem.kind === "timeout" || GATEWAY_TIMEOUT.includes(status);
}

function isUnanswered(outcome: Outcome): outcome is Failure {
  if (outcome.kind !== "failure") return false;
  const { problem, status = 0 } = outcome;
  return timedOut(outcome) || NO_CONNECTION.includes(problem.kind) || GATEWAY_FAILURE.includes(status);
}

export interface OutageProbes {
  /** Some of the pages that are still to be fetched, from all over the site. */
  pagesLeft(): InspectionTask[];
  /** Absent if it may not be fetched. */
  home?: InspectionTask;
  /** Its outcome must reach `record`. */
  probe(task: InspectionTask): Promise<unknown>;
}

/** Tells a site that has stopped answering from one with some broken pages, by asking for others. */
export class OutageDetector {
  /** What the last request ran into, once the site is known to be down. */
  outage: NamedProblem | undefined;
  private unanswered = 0;
  private answers = 0;
  private check: Promise<void> | undefined;

  constructor(private readonly probes: OutageProbes) {}

  record(outcome: Outcome): void {
    if (isUnanswered(outcome)) {
      this.unanswered++;
    } else {
      this.unanswered = 0;
      this.answers++;
    }
  }

  /** Whether this failure is the site's and not the page's. It waits for the probes, if there is cause for any. */
  async isDown(failure: Failure): Promise<boolean> {
    if (!isUnanswered(failure)) return false;
    if (this.unanswered >= UNANSWERED_IN_A_ROW) {
      this.check ??= this.probeSite(failure).finally(() => {
        this.check = undefined;
      });
    }
    await this.check;
    return this.outage !== undefined;
  }

  private async probeSite(failure: Failure): Promise<void> {
    const { pagesLeft, home, probe } = this.probes;
    const left = pagesLeft();
    const asksHome = home && !(timedOut(failure) && left.length >= MANY_PAGES_LEFT);
    // A few pages that are all that is left may be the very ones that are broken.
    const others = left.length >= MANY_PAGES_LEFT ? left.slice(0, PROBES) : [];
    const tasks = asksHome ? [home, ...others] : others;
    const before = this.answers;
    await Promise.all(tasks.map(probe));
    if (tasks.length > 0 && this.answers === before) this.outage = failure.problem;
    this.unanswered = 0;
  }
}
