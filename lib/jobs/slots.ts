import { SECOND } from "../base/clock";
import type { DueJob } from "../store/jobs";
import type { Handler } from "./handler";

type Type = Handler["type"];

export interface SlotLimits {
  /** For each kind of job, once for what people ask for and once for the rest. */
  slots: number;
  /** After so many milliseconds, a job that waits on other servers goes on without its slot. */
  turn: number;
  /** With or without a slot, counted like the slots. Each takes memory. */
  mostRunning: number;
}

export const SLOT_LIMITS: SlotLimits = { slots: 6, turn: SECOND, mostRunning: 500 };
const MOST_OVERLAPPING = 4;

const laneOf = ({ siteId }: DueJob, type: Type): string => `${siteId} ${type.lane ?? type.kind}`;
const poolOf = ({ kind, byPerson }: DueJob): string => `${kind} ${byPerson}`;

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Counts the running jobs at one moment, to say which others may start. No job is ever stopped to make room. */
export class Slots {
  private readonly inLane = new Map<string, number>();
  private readonly running = new Map<string, number>();
  private readonly held = new Map<string, number>();

  constructor(private readonly limits: SlotLimits) {}

  /** `age` is how many milliseconds it has run for. */
  add(job: DueJob, type: Type, age: number): void {
    increment(this.inLane, laneOf(job, type));
    increment(this.running, poolOf(job));
    if (!type.waits || age < this.limits.turn) increment(this.held, poolOf(job));
  }

  hasRoomFor(job: DueJob, type: Type): boolean {
    return (
      (this.inLane.get(laneOf(job, type)) ?? 0) < (type.overlaps ? MOST_OVERLAPPING : 1) &&
      (this.held.get(poolOf(job)) ?? 0) < this.limits.slots &&
      (this.running.get(poolOf(job)) ?? 0) < this.limits.mostRunning
    );
  }
}
