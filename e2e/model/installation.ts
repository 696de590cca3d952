// The installation that each sequence of the model-based test starts from: one site, live, with an engine and two editors.
import fs from "node:fs";
import path from "node:path";
import { expect, vi } from "vitest";
import { updateScheduleSecrets } from "@/lib/alerts/webhooks";
import { JobRunner } from "@/lib/jobs/runner";
import { addSite } from "@/lib/pipeline/add-site";
import { requestPublish, requestSubmit } from "@/lib/pipeline/requests";
import { getSite } from "@/lib/sites/site";
import { closeDatabase } from "@/lib/store/database/connection";
import { turnOnEngine } from "@/lib/submit/engines/manage";
import { WORKER_TASKS } from "@/lib/worker/tasks/all";
import { createAccount } from "../support/accounts";
import { scratchFolder } from "../support/data-folder";
import { deliverBy } from "../support/versions";
import { emptyEvidence, initialConditions, startServers } from "./servers";

const START = Date.parse("2027-01-04T12:00Z");
/** The good reasons for an action to do nothing. Any other would let a sequence pass without testing much. */
const REFUSALS = ["edit-conflict", "preview-outdated", "already-undone", "no-such-rule", "no-crawl", "paused"];
const HANDLERS = WORKER_TASKS.flatMap(({ handlers = [] }) => handlers);
const PERIODIC = WORKER_TASKS.flatMap(({ periodic = [] }) => periodic);

export const drain = () => new JobRunner(HANDLERS).drain();

/** Does the worker's periodic tasks of these names, and the jobs that they queue. */
export async function tick(...names) {
  for (const name of names) {
    await PERIODIC.find((task) => task.name === name).run(new AbortController().signal);
    await drain();
  }
}

/** `visitor.token` is the session that server actions see. */
export async function createInstallation(visitor) {
  vi.useFakeTimers({ toFake: ["Date"], now: START });
  const [folder, template] = [scratchFolder(), scratchFolder()];
  process.env.MAPWRIGHT_DATA = path.join(folder, "data");
  const servers = await startServers(path.join(folder, "root"));
  fs.mkdirSync(servers.root);

  const editors = [await createAccount("administrator"), await createAccount("administrator")];
  const [actor] = editors;
  const { id: siteId } = await addSite({ address: servers.origin, allowPrivate: true }, actor);
  const local = (name) => ({ url: `${servers.services}/${name}`, allowPrivate: true });
  await deliverBy(getSite(siteId), { kind: "folder", path: servers.root });
  await updateScheduleSecrets(siteId, { webhook: local("webhook"), heartbeat: local("heartbeat") });
  const engine = { kind: "indexnow", address: local("indexnow").url, allowPrivate: true };
  const engineId = await turnOnEngine(siteId, engine, actor);
  for (const request of [drain, requestPublish, drain, requestSubmit, drain]) await request(siteId, actor);
  await tick("schedules");
  closeDatabase();
  fs.cpSync(folder, template, { recursive: true });

  return Object.assign(servers, {
    siteId,
    engineId,
    editors,
    site: () => getSite(siteId),
    /** Calls a server action as one of the editors. */
    async act(editor, action, values = {}) {
      visitor.token = editors[editor].token;
      const result = await action({ siteId, ...values });
      if (!result.ok) expect(REFUSALS, result.notice).toContain(result.kind);
      return result;
    },
    reset() {
      closeDatabase();
      fs.rmSync(folder, { recursive: true });
      fs.cpSync(template, folder, { recursive: true });
      vi.setSystemTime(START);
      Object.assign(servers, { conditions: initialConditions(), evidence: emptyEvidence() });
    },
  });
}
