import type { ReactNode } from "react";
import type { Problem } from "@/lib/base/errors";
import type { Tone } from "@/lib/web/action";
import styles from "./notice.module.css";

interface NoticeProps {
  tone?: Tone;
  /** Its message and remedy come before the children. */
  problem?: Problem;
  children?: ReactNode;
}

/** Something that holds for as long as it is shown. What an action has to say appears by itself. */
export function Notice({ problem, tone = problem ? "error" : "info", children }: NoticeProps): ReactNode {
  return (
    <div className={styles.notice} data-tone={tone}>
      {problem && (
        <p>
          <strong>{problem.message}</strong> {problem.remedy}
        </p>
      )}
      {children}
    </div>
  );
}
