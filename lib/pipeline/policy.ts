import type { Trigger } from "../jobs/kinds";

export type Step =
  | "crawl"
  | "publish"
  /** Applies to the live files only what needs no approval: exclusions, withdrawals, the ageing of news, addresses, engines' files. */
  | "refresh"
  /** Prepares the draft that an editor is to approve. */
  | "preview"
  | "deliver"
  | "verify"
  /** Delivers and verifies again later. */
  | "recheck"
  | "submit"
  | "heartbeat";

/** Everything that the policy allows or refuses. No outcome leads to those that are not steps. */
export type Action = Step | "restore" | "contact-engines" | "alert";

export type Outcome =
  | { step: "crawl"; result: "finished" | "stopped" | "paused" }
  | { step: "publish"; result: "published" | "unchanged" | "held" | "needs-approval" }
  | { step: "refresh" | "restore"; result: "done" }
  | { step: "preview"; result: "changes" | "no-changes" }
  | { step: "deliver"; result: "done" | "failed" }
  | { step: "verify"; result: "live" | "not-live" | "delivery-failed" | "unpublished" }
  /** Whether the live version has the IndexNow key and hub links that the site's engines need. */
  | { step: "check-engine-files"; result: "present" | "missing" };

/** Who asked. */
export interface Request {
  /** A job's trigger, one of the two commands, or the preparation for a Submit or a test of an engine. */
  trigger: Trigger | "run" | "generate" | "preparation";
  /** A user or an API token asked, perhaps as well as the schedule. */
  byPerson?: boolean;
  /** A person asked for this very publication. */
  approved?: boolean;
}

export interface SiteState {
  deleted: boolean;
  /** The whole installation was restored from a backup, and no administrator has resumed it yet. */
  pausedAfterRestore: boolean;
  paused: boolean;
  /** False for a site that only `generate` knows. */
  managed: boolean;
  /** Nothing is published yet, a version was restored, or the site is set to wait for an editor. */
  waitsForEditor: boolean;
}

export type Refusal = "deleted" | "paused-after-restore" | "paused" | "unmanaged";

/** Whether the action must wait until the installation is resumed. Only a preview affects nobody outside. */
export function isSuspended(action: Action, { pausedAfterRestore }: Pick<SiteState, "pausedAfterRestore">): boolean {
  return pausedAfterRestore && action !== "preview";
}

/** A paused site does what a person asks for directly, takes withdrawn pages off the site, and does nothing else. */
function passesPause(action: Action, { trigger, byPerson = false, approved = false }: Request): boolean {
  if (trigger === "withdrawal") return action === "refresh" || action === "deliver" || action === "verify";
  if (trigger === "run" || action === "recheck") return false;
  if (action === "publish") return approved;
  return trigger === "editor" || trigger === "preparation" || (byPerson && action === "crawl");
}

/** Why the action may not start, if it may not. */
export function refusal(action: Action, state: SiteState, request: Request): Refusal | undefined {
  if (state.deleted) return "deleted";
  // It writes only to --out, and tells nobody.
  if (request.trigger === "generate") return undefined;
  if (isSuspended(action, state)) return "paused-after-restore";
  if (state.paused && !passesPause(action, request)) return "paused";
  if (action === "publish" && !state.managed && !request.approved && request.trigger !== "run") return "unmanaged";
  return undefined;
}

export function needsApproval({ waitsForEditor }: SiteState, { approved }: Request): boolean {
  return waitsForEditor && !approved;
}

/** What follows verification. After a button or a recheck, the engines wait until somebody presses Submit. */
const AFTER_VERIFYING: Record<Request["trigger"], Step[]> = {
  recheck: ["recheck"],
  editor: ["recheck"],
  withdrawal: ["recheck", "submit"],
  news: ["recheck", "submit"],
  hook: ["recheck", "submit"],
  cycle: ["recheck", "submit", "heartbeat"],
  run: ["submit", "heartbeat"],
  generate: [],
  preparation: [],
};

export interface StateAfterStep extends SiteState {
  /** The live version has been seen on the site. */
  verified: boolean;
}

function successors(outcome: Outcome, { verified }: StateAfterStep, { trigger }: Request): Step[] {
  // The news check comes every few minutes, and mostly finds nothing.
  const delivery: Step[] = trigger === "news" && verified ? [] : ["deliver"];
  switch (outcome.step) {
    case "crawl":
      // A stopped crawl drops no page, so `generate` can still fill --out from it.
      return outcome.result === "finished" || (outcome.result === "stopped" && trigger === "generate")
        ? ["publish"]
        : [];
    case "publish":
      if (trigger === "generate") return [];
      if (outcome.result === "needs-approval") return ["refresh", "preview"];
      return outcome.result === "held" ? ["refresh"] : delivery;
    case "refresh":
    case "restore":
      return delivery;
    case "preview":
      return [];
    case "check-engine-files":
      return outcome.result === "missing" ? ["refresh"] : ["verify"];
    case "deliver":
      // Also after a failure, to see what it has left on the site.
      return ["verify"];
    case "verify":
      if (outcome.result === "delivery-failed") return [];
      return AFTER_VERIFYING[trigger].filter((step) => {
        if (step === "recheck") return outcome.result === "not-live";
        return step !== "submit" || outcome.result !== "unpublished";
      });
  }
}

/** The steps that follow an outcome, in order. */
export function nextSteps(outcome: Outcome, state: StateAfterStep, request: Request): Step[] {
  return successors(outcome, state, request).filter((step) => !refusal(step, state, request));
}
