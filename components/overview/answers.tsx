import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Time } from "@/components/admin/time";
import { IncidentLines } from "@/components/monitor/incident-lines";
import { can } from "@/lib/auth/permissions";
import { type SiteSubpath, sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import type { Answer, Overview, Reply, Tasks } from "@/lib/status/overview";
import type { Tone } from "@/lib/web/action";
import { currentScreen } from "@/lib/web/screen";
import { NextStepLine } from "./next-step";
import styles from "./overview.module.css";

const TONES: Partial<Record<Reply, Tone>> = { Yes: "success", No: "error", "Not yet": "warning" };

interface QuestionProps {
  question: string;
  reply: Reply;
  tone: Tone | undefined;
  /** Beside the reply. */
  summary: ReactNode;
  children: ReactNode;
}

function Question({ question, reply, tone, summary, children }: QuestionProps): ReactNode {
  return (
    <section aria-label={question} className={styles.question} data-tone={tone}>
      <h2>{question}</h2>
      <p className={styles.reply}>
        <strong>{reply}</strong> <span>{summary}</span>
      </p>
      {children}
    </section>
  );
}

interface StepQuestionProps {
  siteId: number;
  question: string;
  path: SiteSubpath;
  answer: Answer;
}

function StepQuestion({ siteId, question, path, answer }: StepQuestionProps): ReactNode {
  const { reply, detail, at, next, state } = answer;
  const summary = (
    <>
      <Link href={sitePath(siteId, path)}>{detail === reply ? "Details" : detail}</Link>
      {at && (
        <small>
          <Time at={at} />
        </small>
      )}
    </>
  );
  return (
    <Question question={question} reply={reply} tone={TONES[reply]} summary={summary}>
      {next && <NextStepLine siteId={siteId} next={next} optional={state === "done" || state === "optional"} />}
    </Question>
  );
}

function TasksQuestion({ siteId, tasks }: { siteId: number; tasks: Tasks }): ReactNode {
  const { reply, incidents, toDo, doing, recommendations } = tasks;
  const urgency = incidents.length > 0 ? "error" : "warning";
  const summary = (
    <>
      <Link href={sitePath(siteId, "/incidents")}>{plural(incidents.length, "open incident")}</Link>
      {recommendations !== undefined && (
        <Link href={sitePath(siteId, "/health")}>{plural(recommendations, "recommendation")}</Link>
      )}
    </>
  );
  const tone = reply === "Yes" ? urgency : reply === "No" ? "success" : undefined;
  const question = `Does anything need ${can(currentScreen().user, "site.settings") ? "me" : "an editor"}?`;
  return (
    <Question question={question} reply={reply} tone={tone} summary={summary}>
      <IncidentLines incidents={incidents} />
      {[...toDo, ...doing.map((text) => ({ text }))].map((next) => (
        <NextStepLine key={next.text} siteId={siteId} next={next} />
      ))}
    </Question>
  );
}

export function Answers({ siteId, overview }: { siteId: number; overview: Overview }): ReactNode {
  return (
    <div className={styles.answers}>
      <StepQuestion siteId={siteId} question="Is the sitemap live?" path="/delivery" answer={overview.live} />
      <StepQuestion siteId={siteId} question="Do the search engines know?" path="/submit" answer={overview.engines} />
      <TasksQuestion siteId={siteId} tasks={overview.tasks} />
    </div>
  );
}
