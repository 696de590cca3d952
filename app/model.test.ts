// Two editors, a site and an engine do things at random. After each step, every status rests on evidence, every preview
// was the result, and no edit has destroyed another. docs/contributing.md says how to play more sequences.
import fc from "fast-check";
import { afterEach, test, vi } from "vitest";
import { EDIT_STEPS } from "@/e2e/model/edit-steps";
import { createInstallation } from "@/e2e/model/installation";
import { PIPELINE_STEPS } from "@/e2e/model/pipeline-steps";
import { initialModel } from "@/e2e/model/step";
import { cookieName } from "@/lib/auth/sessions";
import { closeDatabase } from "@/lib/store/database/connection";

const visitor = vi.hoisted(() => ({ token: undefined }));

vi.mock("next/cache", () => ({ refresh() {} }));
vi.mock("next/headers", () => ({
  headers: async () => new Headers(),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: visitor.token } : undefined) }),
}));

afterEach(() => {
  closeDatabase();
  vi.useRealTimers();
});

const seed = Number(process.env.MAPWRIGHT_TEST_SEED ?? 1);
const numRuns = Number(process.env.MAPWRIGHT_TEST_SEQUENCES ?? 5);

// Steps of one kind meet each other more often when they are played alone.
test.for([
  ["the pipeline", PIPELINE_STEPS],
  ["edits", EDIT_STEPS],
  ["edits and the pipeline", [...EDIT_STEPS, ...PIPELINE_STEPS]],
])("random sequences of %s keep the three rules", { timeout: 120_000 + numRuns * 30_000 }, async ([, steps]) => {
  const real = await createInstallation(visitor);
  const property = fc.asyncProperty(fc.commands(steps, { maxCommands: 24, size: "max" }), (commands) => {
    real.reset();
    return fc.asyncModelRun(() => ({ model: initialModel(), real }), commands);
  });
  await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
});
