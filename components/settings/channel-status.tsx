import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import type { Subject } from "@/lib/base/subjects";
import type { Site } from "@/lib/sites/site";
import { needsAttention } from "@/lib/status/attention";
import type { Status } from "@/lib/store/statuses";
import type { Tone } from "@/lib/web/action";

const BADGES: Record<Status["state"], [label: string, tone?: Tone]> = {
  good: ["Works", "success"],
  bad: ["Failing", "error"],
  unknown: ["Not tried lately"],
};

export function ChannelBadge({ status }: { status: Status }): ReactNode {
  const [label, tone] = BADGES[status.state];
  return <Badge tone={tone}>{status.observedAt === null ? "Not tried yet" : label}</Badge>;
}

/** Those of these alert channels that the last message did not reach. */
export function ChannelProblems({ site, subjects }: { site: Site; subjects: Subject[] }): ReactNode {
  return needsAttention(site)
    .filter(({ subject }) => subjects.includes(subject))
    .map(({ subject, item, level, headline, message, remedy, since, retryAt }) => (
      <Notice key={`${subject} ${item}`} tone={level}>
        <p>
          <strong>{headline}.</strong> {message} {remedy}
        </p>
        <p>
          It began <Time at={since} />.{" "}
          {retryAt === undefined &&
            subject !== "heartbeat" &&
            "Once it is put right, send a test alert: unsent alerts follow."}
        </p>
      </Notice>
    ));
}
