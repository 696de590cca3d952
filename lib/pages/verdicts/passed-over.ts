import { crawlJob, quickCheckJob } from "../../jobs/kinds";
import { enqueue } from "../../jobs/queue";

const CLEANUP = { id: null, name: "Clean-up" };
const MOST_TO_CHECK = 1000;

/** Collects the URLs that Clean-up had judged without fetching, and that an editor's change has left with no verdict. */
export class PassedOver {
  private readonly paths: string[] = [];

  add(path: string): void {
    if (this.paths.length <= MOST_TO_CHECK) this.paths.push(path);
  }

  /** A quick check for a few, else a crawl. */
  async fetch(siteId: number): Promise<void> {
    const { paths } = this;
    const cause = { actor: CLEANUP, trigger: "editor" } as const;
    if (paths.length > MOST_TO_CHECK) await enqueue(crawlJob, { siteId, key: "", payload: cause });
    else if (paths.length > 0)
      await enqueue(quickCheckJob, { siteId, key: "", payload: { ...cause, paths, discover: false } });
  }
}
