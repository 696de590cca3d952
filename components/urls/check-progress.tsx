import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { siteWork } from "@/lib/status/work";
import { statusOf } from "@/lib/store/statuses";

/** Keeps a URL's answer up to date while it is being checked and published, and says so if the check failed. */
export function CheckProgress({ siteId }: { siteId: number }): ReactNode {
  const { quickCheck, publish } = siteWork(siteId);
  const { problem } = statusOf({ siteId, subject: "quick-check" });
  return (
    <>
      {(quickCheck.state !== "idle" || publish.state !== "idle") && <AutoRefresh every={1000} />}
      <WaitingNotice work={quickCheck} />
      {problem && (
        <Notice tone="warning" problem={{ ...problem, message: `The last check failed. ${problem.message}` }} />
      )}
    </>
  );
}
