import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import type { StepWork } from "@/lib/status/work";

/** Says why work that was asked for has not started, if it has not. */
export function WaitingNotice({ work: { waitsFor } }: { work: StepWork }): ReactNode {
  return (
    waitsFor && (
      <Notice>
        <p>{waitsFor}</p>
      </Notice>
    )
  );
}
