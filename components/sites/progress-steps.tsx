import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import type { NextStep, ProgressStep } from "@/lib/status/progress";
import { checkSiteFiles, crawlSite, submitSiteChanges } from "./actions";
import styles from "./progress-steps.module.css";

const ACTIONS = { crawl: crawlSite, deliver: checkSiteFiles, submit: submitSiteChanges };
const MARKS: Partial<Record<ProgressStep["state"], string>> = { done: "✓", trouble: "!" };

interface ProgressStepsProps {
  siteId: number;
  steps: ProgressStep[];
  next?: NextStep;
  mayAct: boolean;
}

/** Crawled, published, live, submitted; and the one thing to do next. */
export function ProgressSteps({ siteId, steps, next, mayAct }: ProgressStepsProps): ReactNode {
  const hasProblem = steps.some((step) => step.next === next && step.state === "trouble");
  return (
    <section className={styles.progress} aria-label="Progress">
      <ol className={styles.steps}>
        {steps.map(({ label, path, state, detail, at }, index) => (
          <li key={label}>
            <span className={styles.mark} data-state={state} aria-hidden>
              {MARKS[state] ?? index + 1}
            </span>
            <div>
              <Link href={sitePath(siteId, path)}>{label}</Link>
              <div>{detail}</div>
              <small>
                <Time at={at} fallback="" />
              </small>
            </div>
          </li>
        ))}
      </ol>
      <div className={styles.next}>
        <p aria-live="polite">
          {(next?.button || next?.link) && <strong>{hasProblem ? "Needs attention: " : "Next: "}</strong>}
          {next?.text ?? "Everything is up to date. There is nothing to do."}
        </p>
        {mayAct && next?.button && (
          <ActionButton look="primary" action={ACTIONS[next.button.does]} values={{ siteId }}>
            {next.button.label}
          </ActionButton>
        )}
        {mayAct && next?.link && (
          <Link look="primary" href={sitePath(siteId, next.link.path)}>
            {next.link.label}
          </Link>
        )}
      </div>
    </section>
  );
}
