import { Readable } from "node:stream";
import { COMMAND_LINE } from "@/lib/activity/record";
import { JobRunner } from "@/lib/jobs/runner";
import { getCheck, startCheck } from "@/lib/redirects/checks";
import { listOldUrls } from "@/lib/store/redirects/old-urls";
import { redirectsTasks } from "@/lib/worker/tasks/redirects";

export const checkRunner = () => new JobRunner(redirectsTasks.handlers);

export const listOf = (lines) => ({ kind: "list", name: "old.txt", bytes: Buffer.from(lines.join("\n")) });

/** Starts a migration check of a `crawledSite`, and unless told to `wait`, runs it. Rows are keyed by their path there. */
export async function migrationCheck(web, source, { wait = false, ...options } = {}) {
  const id = await startCheck(web.site(), { source, ...options }, COMMAND_LINE);
  if (!wait) await checkRunner().drain();
  const rows = () => listOldUrls(id, {}, { skip: 0, take: 1e6 });
  const nameOf = ({ url }) => url.replace(`${web.origin}/`, "/");
  return {
    id,
    rows,
    stored: () => getCheck(web.id, id),
    row: (name) => rows().find((row) => nameOf(row) === name),
    by: (column) => Object.fromEntries(rows().map((row) => [nameOf(row), row[column]])),
  };
}

export const textOf = async (chunks) => (await Readable.from(chunks).toArray()).join("");
