import { handle } from "../../jobs/handler";
import { migrationCheckJob } from "../../redirects/checks";
import { runCheck } from "../../redirects/run";
import { isPausedAfterRestore } from "../../settings/restore-pause";
import { getSite } from "../../sites/site";
import type { Tasks } from "./tasks";

const handler = handle(migrationCheckJob, ({ siteId, payload, signal }) =>
  runCheck(getSite(siteId), payload.checkId, signal),
);

export const redirectsTasks: Tasks = { handlers: [{ ...handler, isSuspended: isPausedAfterRestore }] };
