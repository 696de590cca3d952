// What the soak does and sees as an editor, through the same functions as the screens.

import { COMMAND_LINE } from "../../lib/activity/record";
import { activeJobs } from "../../lib/jobs/status";
import { chooseUrls } from "../../lib/pages/choices/choices";
import { addSite } from "../../lib/pipeline/add-site";
import { requestCrawl, requestPublish } from "../../lib/pipeline/requests";
import { fileUrl, versionFiles } from "../../lib/publish/versions/versions";
import { getSite } from "../../lib/sites/site";
import { latestCrawl } from "../../lib/store/crawl/crawls";
import { closeDatabase } from "../../lib/store/database/connection";
import { sql } from "../../lib/store/database/sql";

export async function register(address: string) {
  const added = await addSite({ address, allowPrivate: true }, COMMAND_LINE);
  if (!("id" in added)) throw new Error(`The site was not added: ${JSON.stringify(added)}`);
  const { id } = added;
  return {
    crawl: () => requestCrawl(id, COMMAND_LINE),
    publish: () => requestPublish(id, COMMAND_LINE),
    exclude: (path: string) => chooseUrls(getSite(id), { paths: [path] }, { kind: "exclude" }, COMMAND_LINE),
    close: closeDatabase,

    /** What the worker is doing; "waiting" between jobs, and undefined when nothing is due. */
    phase() {
      const [job] = activeJobs(id).filter(({ runAt }) => runAt <= Date.now());
      if (job?.state !== "running") return job && "waiting";
      if (job.kind !== "crawl") return job.kind;
      return latestCrawl(id)?.phase === "settle" ? "settle" : "fetch";
    },

    live() {
      const site = getSite(id);
      const files = site.liveVersion === null ? [] : versionFiles(id, site.liveVersion);
      return { version: site.liveVersion, files: files.map((file) => ({ ...file, url: fileUrl(site, file.name) })) };
    },

    stored: () => ({
      integrity: sql("PRAGMA integrity_check").pluck().get(),
      failedJobs: sql("SELECT kind, problem FROM Job WHERE problem IS NOT NULL").all(),
      excluded: sql("SELECT path FROM Choice WHERE listing = 'exclude' ORDER BY path").pluck().all(),
      pages: sql(
        `SELECT path, verdict, title, date, dateSource, (SELECT count(*) FROM Change WHERE pageId = Page.id) AS changes
         FROM Page ORDER BY path`,
      ).all(),
    }),
  };
}
