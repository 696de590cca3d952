import { SECOND } from "../../base/clock";

const MOST_AT_ONCE = 256;
/** A request that has had no answer for this long is only waiting. */
const PATIENCE = SECOND / 2;

export interface RequestSlot {
  /** The answer is here, and holds a slot until it has been read. */
  answered(): void;
  release(): void;
}

interface Claimant {
  admit(): void;
}

/**
 * Bounds the answers that all crawls together have in memory, and gives the sites turns when there are too many.
 * Waiting holds no slot, be it for a delay, for a retry or for a slow site.
 */
export class RequestSlots {
  private held = 0;
  private readonly line = new Set<Claimant>();

  constructor(private readonly size = MOST_AT_ONCE) {}

  get isFull(): boolean {
    return this.held >= this.size;
  }

  /** Calls its `admit` when a slot is free and those ahead have had one. */
  waitInLine(claimant: Claimant): void {
    this.line.add(claimant);
  }

  /** Never refuses: ask `isFull` first, unless the request is urgent. */
  take(): RequestSlot {
    let holds = true;
    const hold = (wanted: boolean): void => {
      clearTimeout(timer);
      this.held += Number(wanted) - Number(holds);
      holds = wanted;
      this.serveLine();
    };
    const timer = setTimeout(hold, PATIENCE, false);
    this.held++;
    return { answered: () => hold(true), release: () => hold(false) };
  }

  private serveLine(): void {
    for (const claimant of this.line) {
      if (this.isFull) return;
      this.line.delete(claimant);
      claimant.admit();
    }
  }
}
