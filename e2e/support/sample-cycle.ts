import { afterEach, beforeEach, vi } from "vitest";
import { JobRunner } from "@/lib/jobs/runner";
import { PIPELINE_HANDLERS } from "@/lib/pipeline/handlers";
import { openSample, stopServingSample, trySample } from "@/lib/sample/sample";
import { getSite } from "@/lib/sites/site";
import { freshDataFolder } from "./data-folder";

export const EDITOR = { id: "editor", name: "An editor" };

/** Does the worker's due jobs, and those that they lead to. */
export const work = () => new JobRunner([...PIPELINE_HANDLERS, openSample]).drain();

/** Gives each test the sample site, crawled once, on a clock that moves only when told to. */
export function crawledSample() {
  let id: number;
  freshDataFolder();
  beforeEach(async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-04T12:00Z") });
    id = await trySample(EDITOR);
    await work();
  });
  afterEach(() => {
    vi.useRealTimers();
    stopServingSample();
  });
  const get = async (path) => fetch(new URL(path, getSite(id).url), { headers: { connection: "close" } });
  return {
    site: () => getSite(id),
    read: async (path) => (await get(path)).text(),
    received: async () => (await get("/stand-ins/received.json")).json(),
  };
}
