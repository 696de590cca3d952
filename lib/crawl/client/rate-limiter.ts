import { SECOND } from "../../base/clock";
import { isOverloaded } from "../../inspect/refusals";
import type { Feedback } from "../../inspect/types";
import { type RequestSlot, RequestSlots } from "./request-slots";

export interface Pace {
  concurrency: number;
  /** Milliseconds between the starts of two requests. */
  interval: number;
}

type Outcome = Feedback & { feedback?: Feedback };

export interface Caller {
  signal: AbortSignal;
  /** Goes ahead of those that are not, as a quick check does beside a long crawl, and waits for no other site. */
  priority?: boolean;
  /** May use all of the pace's concurrency, even where the site has been struggling. */
  fullPace?: boolean;
}

interface Waiter {
  caller: Caller;
  admit(slot: RequestSlot): void;
  refuse(reason: unknown): void;
}

const GOOD_ANSWERS_TO_SPEED_UP = 50;
const SLOW_ANSWER = SECOND;
const SLOWDOWN = 3;

const sharedSlots = new RequestSlots();

/** Lets requests through to one site, no faster than it can bear. */
export class RateLimiter {
  private pace: Pace = { concurrency: 1, interval: 0 };
  /** How many fewer at once than the pace allows, because the site has been struggling. */
  private reduction = 0;
  private active = 0;
  private lastStart = Number.NEGATIVE_INFINITY;
  private closedUntil = 0;
  private goodAnswers = 0;
  private usualTime: number | undefined;
  private bestUsualTime = Number.POSITIVE_INFINITY;
  private readonly waiters: Waiter[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly slots = sharedSlots) {}

  get limit(): number {
    return Math.max(1, this.pace.concurrency - this.reduction);
  }

  get isClosed(): boolean {
    return this.opensAt > performance.now();
  }

  private get opensAt(): number {
    return Math.max(this.closedUntil, this.lastStart + this.pace.interval);
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    this.admit();
  }

  /**
   * Runs `request` when its turn comes. It can give up its place early, once it has had a good answer.
   * Call `admit` after aborting a signal, so that its waiters leave.
   */
  async pass<T extends object>(caller: Caller, request: (leave: () => void) => Promise<T & Outcome>): Promise<T> {
    const slot = await new Promise<RequestSlot>((admit, refuse) => {
      const firstOrdinary = caller.priority ? this.waiters.findIndex((waiter) => !waiter.caller.priority) : -1;
      this.waiters.splice(firstOrdinary < 0 ? this.waiters.length : firstOrdinary, 0, { caller, admit, refuse });
      this.admit();
    });
    const started = performance.now();
    let inside = true;
    const leave = (feedback?: Feedback): void => {
      if (!inside) return;
      inside = false;
      slot.answered();
      if (feedback) this.learn(feedback, feedback.responseTime ?? performance.now() - started);
      this.active--;
      this.admit();
    };
    try {
      const outcome = await request(() => leave({}));
      leave(outcome.feedback ?? outcome);
      return outcome;
    } finally {
      leave();
      slot.release();
    }
  }

  admit(): void {
    clearTimeout(this.timer);
    for (let next = this.waiters[0]; next; next = this.waiters[0]) {
      const { signal, fullPace, priority } = next.caller;
      if (signal.aborted) {
        next.refuse(signal.reason);
      } else {
        if (this.active >= (fullPace ? this.pace.concurrency : this.limit)) return;
        const now = performance.now();
        const wait = this.opensAt - now;
        if (wait > 0) {
          this.timer = setTimeout(() => this.admit(), Math.ceil(wait));
          return;
        }
        if (this.slots.isFull && !priority) {
          this.slots.waitInLine(this);
          return;
        }
        this.active++;
        this.lastStart = now;
        next.admit(this.slots.take());
      }
      this.waiters.shift();
    }
  }

  private learn({ status, retryAfter }: Feedback, time: number): void {
    if (retryAfter) this.closedUntil = Math.max(this.closedUntil, performance.now() + retryAfter);
    this.usualTime = this.usualTime === undefined ? time : 0.9 * this.usualTime + 0.1 * time;
    this.bestUsualTime = Math.min(this.bestUsualTime, this.usualTime);
    const slowed = Math.min(time, this.usualTime) > Math.max(SLOW_ANSWER, SLOWDOWN * this.bestUsualTime);
    if (isOverloaded(status)) this.allowOnly(Math.floor(this.limit / 2));
    else if (slowed) this.allowOnly(this.limit - 1);
    else if (++this.goodAnswers >= GOOD_ANSWERS_TO_SPEED_UP) this.allowOnly(this.limit + 1);
  }

  private allowOnly(limit: number): void {
    this.reduction = Math.max(0, this.pace.concurrency - Math.max(1, limit));
    this.goodAnswers = 0;
  }
}

const limiters = new Map<string, { limiter: RateLimiter; users: number }>();

/** How many sites this process is crawling or checking. */
export function countSitesInUse(): number {
  return [...limiters.values()].filter(({ users }) => users > 0).length;
}

/** A site's limiter, which its full crawl and its quick checks share. Give it back with `releaseLimiter`. */
export function acquireLimiter(siteUrl: string): RateLimiter {
  const entry = limiters.get(siteUrl) ?? { limiter: new RateLimiter(), users: 0 };
  limiters.set(siteUrl, entry);
  entry.users++;
  return entry.limiter;
}

/** Drops a site's limiter once no crawl uses it, unless it still has a pause or a delay to enforce. */
export function releaseLimiter(siteUrl: string): void {
  const entry = limiters.get(siteUrl);
  if (entry && --entry.users === 0 && !entry.limiter.isClosed) limiters.delete(siteUrl);
}
