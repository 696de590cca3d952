import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { CrawlLink } from "@/components/urls/crawl-link";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { type JobStatus, workerIsAlive } from "@/lib/jobs/status";
import { jobOf } from "@/lib/redirects/checks";
import { RULE_FORMATS } from "@/lib/redirects/rules/formats";
import { describeSource } from "@/lib/redirects/sources";
import { isPausedAfterRestore } from "@/lib/settings/restore-pause";
import type { Site } from "@/lib/sites/site";
import type { Intake, MigrationCheck } from "@/lib/store/redirects/checks";
import { countOldUrls, countOutcomes } from "@/lib/store/redirects/old-urls";
import { listsLostUrls } from "@/lib/store/redirects/pages";
import { repeatMigrationCheck, resumeMigrationCheck, stopMigrationCheck } from "./actions";

function Skipped({ skipped, firstSkipped }: Intake): ReactNode {
  return (
    <details>
      <summary>{plural(skipped, "line")} with no URL to check</summary>
      <ul>
        {firstSkipped.map(({ place, text, refusal }, at) => (
          <li key={at}>
            <Path path={`${place}: ${text}`} /> <small>{refusal}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}

function stateOf(
  { intake, finishedAt }: MigrationCheck,
  job: JobStatus | undefined,
  done: number,
  all: number,
): ReactNode {
  const progress = `${formatCount(done)} of ${plural(all, "URL")}`;
  if (!job && finishedAt === null) return `Stopped after ${progress}.`;
  if (!job)
    return (
      <>
        Checked {plural(all, "URL")}, <Time at={finishedAt} />.
      </>
    );
  if (isPausedAfterRestore()) return "Paused, since a backup was restored.";
  if (!workerIsAlive()) return "Waiting for the worker, which is not running.";
  if (job.runAt > Date.now())
    return (
      <>
        Checked {progress}. It goes on at <Time at={job.runAt} />.
      </>
    );
  if (!intake) return "Reading the old URLs…";
  return done < all ? `Checked ${progress}…` : "Looking for the new pages of lost URLs…";
}

/** How far a check has got, its controls, and its rules to download. */
export function CheckStatus({
  site,
  check,
  mayRun,
}: {
  site: Site;
  check: MigrationCheck;
  mayRun: boolean;
}): ReactNode {
  const { id, intake, problem, finishedAt } = check;
  const job = jobOf(check);
  const all = countOldUrls(id);
  const { waiting = 0, unknown = 0 } = countOutcomes(id);
  const accepted = countOldUrls(id, { review: "accepted" });
  const values = { siteId: site.id, checkId: id };
  return (
    <>
      {job && <AutoRefresh />}
      {problem && <Notice tone={job ? "warning" : "error"} problem={problem} />}
      {finishedAt !== null && listsLostUrls(id, site.scope.published.origin) && (
        <Notice tone="warning">
          <p>
            Some lost URLs are still in the sitemap. <CrawlLink siteId={site.id} />, then check again, so that new pages
            can be suggested.
          </p>
        </Notice>
      )}
      <Panel title={<Path path={describeSource(check.source)} />}>
        <p aria-live="polite">{stateOf(check, job, all - waiting, all)}</p>
        {job && <progress aria-label="URLs checked" value={all - waiting} max={all || 1} style={{ width: "100%" }} />}
        {intake && intake.skipped > 0 && <Skipped {...intake} />}
        <Facts
          items={{
            "Former hosts": intake?.formerOrigins.join(", ") || null,
            [`Rules for ${plural(accepted, "accepted redirect")}`]: accepted > 0 && (
              <Toolbar>
                {Object.entries(RULE_FORMATS).map(([format, { label }]) => (
                  <a
                    key={format}
                    data-look="button"
                    download
                    href={sitePath(site.id, `/migration/${id}/export`, { format })}
                  >
                    {label}
                  </a>
                ))}
              </Toolbar>
            ),
          }}
        />
        {mayRun && (
          <Toolbar>
            {job && (
              <ActionButton action={stopMigrationCheck} values={values}>
                Stop
              </ActionButton>
            )}
            {!job && finishedAt === null && (
              <ActionButton look="primary" action={resumeMigrationCheck} values={values}>
                Resume
              </ActionButton>
            )}
            {!job && all > waiting && (
              <ActionButton action={repeatMigrationCheck} values={values}>
                Check All Again
              </ActionButton>
            )}
            {!job && unknown > 0 && (
              <ActionButton action={repeatMigrationCheck} values={{ ...values, filter: { status: "unknown" } }}>
                Retry the {formatCount(unknown)} Not Known
              </ActionButton>
            )}
          </Toolbar>
        )}
      </Panel>
    </>
  );
}
