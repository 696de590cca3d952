import { HOUR, SECOND } from "../../base/clock";
import { handle } from "../../jobs/handler";
import { applyChoice } from "../../pages/choices/apply";
import { finishUndo } from "../../pages/choices/choices";
import { pruneChangeLog } from "../../pages/history/change-log";
import { addImportedUrls } from "../../pages/import/add-urls";
import { pruneImports } from "../../pages/import/imports";
import { addUrlsJob, chooseJob, rejudgeJob, rejudgeNow, undoChoiceJob } from "../../pages/jobs";
import { indexPages } from "../../pages/list/indexing";
import { getSite } from "../../sites/site";
import type { Tasks } from "./tasks";

export const curationTasks: Tasks = {
  handlers: [
    handle(chooseJob, async ({ siteId, payload, signal }) => {
      await applyChoice(getSite(siteId), payload, signal);
    }),
    handle(undoChoiceJob, ({ siteId, payload, signal }) => finishUndo(getSite(siteId), payload, signal)),
    handle(rejudgeJob, ({ siteId }) => rejudgeNow(siteId)),
    handle(addUrlsJob, async ({ siteId, payload }) => {
      await addImportedUrls(getSite(siteId), payload.importId);
    }),
  ],
  periodic: [
    { name: "index-pages", every: 2 * SECOND, run: indexPages },
    { name: "prune-change-log", every: 12 * HOUR, run: pruneChangeLog },
    { name: "prune-imports", every: 12 * HOUR, run: pruneImports },
  ],
};
