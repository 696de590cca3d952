import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ExternalLink } from "@/components/admin/external";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { plural } from "@/lib/base/words";
import type { PageInspection } from "@/lib/submit/feedback/inspection";
import type { Tone } from "@/lib/web/action";
import { inspectUrl } from "./actions";

const VERDICTS: Record<string, [string, Tone]> = {
  PASS: ["In Google's index", "success"],
  PARTIAL: ["In the index, with problems", "warning"],
  NEUTRAL: ["Not in the index", "warning"],
  FAIL: ["Not in the index: error", "error"],
};

/** "BLOCKED_BY_META_TAG" is "Blocked by meta tag". */
function inWords(code: string | undefined): string | undefined {
  if (!code || code.endsWith("_UNSPECIFIED")) return undefined;
  return code.charAt(0) + code.slice(1).toLowerCase().replace("robots_txt", "robots.txt").replaceAll("_", " ");
}

function Status({ at, status }: NonNullable<PageInspection["last"]>): ReactNode {
  const [verdict, tone] = VERDICTS[status.verdict ?? ""] ?? ["Unknown"];
  const { googleCanonical, userCanonical } = status;
  return (
    <Facts
      items={{
        Verdict: <Badge tone={tone}>{verdict}</Badge>,
        "In Google's words": status.coverageState,
        "Last crawled": <Time at={Date.parse(status.lastCrawlTime ?? "") || null} fallback="Never" />,
        Fetch: inWords(status.pageFetchState),
        "robots.txt": inWords(status.robotsTxtState),
        Indexing: inWords(status.indexingState),
        "Google's canonical": googleCanonical && <ExternalLink href={googleCanonical} />,
        "The page's canonical": userCanonical && <ExternalLink href={userCanonical} />,
        Asked: <Time at={at} />,
      }}
    />
  );
}

interface InspectionProps {
  values: { siteId: number; pageId: number };
  inspection: PageInspection;
  allowed: boolean;
}

export function Inspection({ values, inspection: { last, left }, allowed }: InspectionProps): ReactNode {
  return (
    <Panel title="In Google">
      {last ? <Status {...last} /> : <p>Search Console can say what Google's index holds for this URL.</p>}
      <Toolbar>
        {allowed && (
          <ActionButton action={inspectUrl} values={values} disabled={left === 0}>
            Inspect in Google
          </ActionButton>
        )}
        <small>It only reports, and requests no indexing. {plural(left, "inspection")} left today.</small>
      </Toolbar>
    </Panel>
  );
}
