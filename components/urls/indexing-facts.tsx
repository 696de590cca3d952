import type { ReactNode } from "react";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import type { PageContent } from "@/lib/inspect/types";
import type { RobotsRuling } from "@/lib/redirects/live-answer";

export function RobotsLine({ allowed, line, agent }: Omit<RobotsRuling, "agent"> & { agent?: string }): ReactNode {
  return (
    <>
      <Badge tone={allowed ? "success" : "error"}>
        {allowed ? "Allowed" : "Blocked"}
        {agent && ` for ${agent}`}
      </Badge>{" "}
      {line ? <code>{line}</code> : <small>No line speaks of it.</small>}
    </>
  );
}

/** The tags and headers with which a page limits its own indexing. */
export function Directives({
  noindex,
  nofollow,
  unavailableAfter,
}: Pick<PageContent, "noindex" | "nofollow" | "unavailableAfter">): ReactNode {
  const sources = [...new Set([noindex, nofollow])].filter((source) => source !== null);
  if (sources.length === 0 && unavailableAfter === null) return "None: it may be indexed, and its links followed.";
  return (
    <>
      {sources.map((source) => (
        <div key={source}>
          <code>{source}</code>
        </div>
      ))}
      {unavailableAfter !== null && (
        <div>
          Unavailable after <Time at={unavailableAfter} />
        </div>
      )}
    </>
  );
}
