import { expect, test } from "vitest";
import { type Action, needsApproval, nextSteps, type Outcome, type Request, refusal } from "./policy";

const ORDINARY = {
  deleted: false,
  pausedAfterRestore: false,
  paused: false,
  managed: true,
  waitsForEditor: false,
  verified: false,
};

const STATES = {
  ordinary: ORDINARY,
  verified: { ...ORDINARY, verified: true },
  paused: { ...ORDINARY, paused: true },
  unmanaged: { ...ORDINARY, managed: false },
  waiting: { ...ORDINARY, waitsForEditor: true },
  restored: { ...ORDINARY, pausedAfterRestore: true },
  deleted: { ...ORDINARY, deleted: true },
};

const REQUESTS = {
  schedule: { trigger: "cycle" },
  "schedule and editor": { trigger: "cycle", byPerson: true },
  hook: { trigger: "hook" },
  news: { trigger: "news" },
  recheck: { trigger: "recheck" },
  editor: { trigger: "editor", byPerson: true },
  "Publish button": { trigger: "editor", byPerson: true, approved: true },
  run: { trigger: "run" },
  "run --force": { trigger: "run", approved: true },
  generate: { trigger: "generate" },
  preparation: { trigger: "preparation" },
} satisfies Record<string, Request>;

test.each([
  ["crawl finished", "ordinary", "schedule", "publish"],
  ["crawl finished", "ordinary", "editor", "publish"],
  ["crawl finished", "paused", "editor", ""],
  ["crawl finished", "paused", "run --force", ""],
  ["crawl finished", "unmanaged", "editor", ""],
  ["crawl finished", "unmanaged", "run", "publish"],
  ["crawl finished", "unmanaged", "generate", "publish"],
  ["crawl finished", "deleted", "generate", ""],
  ["crawl stopped", "ordinary", "schedule", ""],
  ["crawl stopped", "ordinary", "editor", ""],
  ["crawl stopped", "ordinary", "run", ""],
  ["crawl stopped", "ordinary", "run --force", ""],
  ["crawl stopped", "ordinary", "generate", "publish"],
  ["crawl paused", "ordinary", "schedule", ""],
  ["crawl paused", "ordinary", "generate", ""],
  ["publish published", "ordinary", "schedule", "deliver"],
  ["publish published", "paused", "Publish button", "deliver"],
  ["publish published", "paused", "schedule", ""],
  ["publish published", "ordinary", "generate", ""],
  ["publish unchanged", "verified", "schedule", "deliver"],
  ["publish unchanged", "verified", "news", ""],
  ["publish unchanged", "ordinary", "news", "deliver"],
  ["publish held", "ordinary", "schedule", "refresh"],
  ["publish held", "ordinary", "generate", ""],
  ["publish needs-approval", "waiting", "hook", "refresh preview"],
  ["preview changes", "waiting", "hook", ""],
  ["refresh done", "ordinary", "recheck", "deliver"],
  ["refresh done", "verified", "news", ""],
  ["restore done", "paused", "editor", "deliver"],
  ["deliver done", "ordinary", "schedule", "verify"],
  ["deliver failed", "ordinary", "schedule", "verify"],
  ["verify live", "ordinary", "schedule", "submit heartbeat"],
  ["verify live", "ordinary", "run", "submit heartbeat"],
  ["verify live", "ordinary", "hook", "submit"],
  ["verify live", "ordinary", "news", "submit"],
  ["verify live", "ordinary", "editor", ""],
  ["verify live", "ordinary", "recheck", ""],
  ["verify live", "paused", "schedule", ""],
  ["verify not-live", "ordinary", "schedule", "recheck submit heartbeat"],
  ["verify not-live", "ordinary", "editor", "recheck"],
  ["verify not-live", "paused", "editor", ""],
  ["verify not-live", "ordinary", "run", "submit heartbeat"],
  ["verify not-live", "ordinary", "preparation", ""],
  ["verify unpublished", "waiting", "schedule", "heartbeat"],
  ["verify delivery-failed", "ordinary", "schedule", ""],
  ["check-engine-files missing", "waiting", "preparation", "refresh"],
  ["check-engine-files present", "paused", "preparation", "verify"],
] as const)("after %s, a site that is %s goes on for %s to [%s]", (outcome, state, request, steps) => {
  const [step, result] = outcome.split(" ");
  expect(nextSteps({ step, result } as Outcome, STATES[state], REQUESTS[request]).join(" ")).toBe(steps);
});

test.each([
  ["crawl", "paused", "editor", undefined],
  ["crawl", "paused", "schedule and editor", undefined],
  ["crawl", "paused", "schedule", "paused"],
  ["crawl", "paused", "hook", "paused"],
  ["crawl", "paused", "run --force", "paused"],
  ["crawl", "paused", "generate", undefined],
  ["publish", "paused", "Publish button", undefined],
  ["publish", "paused", "editor", "paused"],
  ["publish", "unmanaged", "Publish button", undefined],
  ["publish", "unmanaged", "editor", "unmanaged"],
  ["refresh", "paused", "recheck", "paused"],
  ["alert", "paused", "schedule", "paused"],
  ["preview", "restored", "editor", undefined],
  ["publish", "restored", "generate", undefined],
] as const)("%s on a site that is %s, asked by %s, is refused as: %s", (action, state, request, reason) => {
  expect(refusal(action, STATES[state], REQUESTS[request])).toBe(reason);
});

test.each<Action>([
  "crawl",
  "publish",
  "refresh",
  "restore",
  "deliver",
  "verify",
  "recheck",
  "submit",
  "heartbeat",
  "contact-engines",
  "alert",
])("nobody may %s for a deleted site, or while a restored backup is paused", (action) => {
  for (const request of Object.values(REQUESTS)) {
    expect(refusal(action, STATES.deleted, request)).toBe("deleted");
    if (request.trigger !== "generate") expect(refusal(action, STATES.restored, request)).toBe("paused-after-restore");
  }
});

test("only a person's own request passes the wait for an editor", () => {
  const passing = Object.entries(REQUESTS).filter(([, request]) => !needsApproval(STATES.waiting, request));
  expect(passing.map(([name]) => name)).toEqual(["Publish button", "run --force"]);
});
