import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import type { Site } from "@/lib/sites/site";
import { needsAttention } from "@/lib/status/attention";

export function IncidentNotices({ site }: { site: Site }): ReactNode {
  return needsAttention(site)
    .filter(({ subject }) => subject === "incident")
    .map((problem) => (
      <Notice
        key={problem.item}
        tone={problem.level}
        problem={{ ...problem, message: `${problem.headline}. ${problem.message}` }}
      >
        <p>
          <Link href={problem.href}>Open the incident</Link>
        </p>
      </Notice>
    ));
}
