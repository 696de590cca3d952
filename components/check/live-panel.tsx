"use client";

import { type ReactNode, useCallback, useEffect, useState, useTransition } from "react";
import { Button } from "@/components/admin/action-button";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { Directives, RobotsLine } from "@/components/urls/indexing-facts";
import { RedirectSteps } from "@/components/urls/redirect-steps";
import styles from "@/components/urls/urls.module.css";
import { VERDICTS } from "@/lib/listing/reasons";
import type { Judgement } from "@/lib/listing/verdict";
import type { LiveAnswer } from "@/lib/redirects/live-answer";
import { displayPath } from "@/lib/urls/identity";
import { askLive } from "./actions";

function LiveVerdict({ verdict }: Judgement): ReactNode {
  if (verdict === "listed") return <Badge tone="success">Can be in the sitemap</Badge>;
  const { label, sentence, remedy } = VERDICTS[verdict];
  return (
    <>
      <Badge tone="warning">{label}</Badge> {sentence} {remedy}
    </>
  );
}

function LiveFacts({ live, origin }: { live: LiveAnswer; origin: string }): ReactNode {
  const { steps, robots, answer, judgement, problem, at } = live;
  const content = answer?.content;
  const of = (label: string): string => (steps.length > 1 ? `${label} of the target` : label);
  return (
    <Facts
      items={{
        "Status code": steps.some(({ status }) => status) && <RedirectSteps steps={steps} origin={origin} />,
        "No response": problem && `${problem.message} ${problem.remedy}`,
        "robots.txt": robots && <RobotsLine {...robots} />,
        [of("Title")]: content?.title ? <bdi>{content.title}</bdi> : null,
        [of("Content type")]: answer?.contentType,
        [of("Directives")]: content && <Directives {...content} />,
        [of("Canonical")]: content && <span className={styles.path}>{displayPath(content.canonical ?? "None")}</span>,
        [of("Verdict")]: judgement && <LiveVerdict {...judgement} />,
        Asked: <Time at={at} />,
      }}
    />
  );
}

/** Asks the site once when it is shown. Were it rendered on the server, each refresh of the screen would ask again. */
export function LivePanel({ siteId, url, origin }: { siteId: number; url: string; origin: string }): ReactNode {
  const [live, setLive] = useState<LiveAnswer | string>();
  const [pending, startAsking] = useTransition();
  const ask = useCallback(() => {
    startAsking(async () => {
      const result = await askLive({ siteId, url }).catch(() => undefined);
      setLive(result?.ok ? result.data : (result?.notice ?? "Mapwright could not be reached."));
    });
  }, [siteId, url]);
  useEffect(ask, [ask]);
  return (
    <Panel title="On the site now">
      <div aria-live="polite">
        {live === undefined && <p data-loading>Asking the site…</p>}
        {typeof live === "object" ? <LiveFacts live={live} origin={origin} /> : live}
      </div>
      <Toolbar>
        <Button pending={pending} onClick={ask}>
          Ask Again
        </Button>
      </Toolbar>
    </Panel>
  );
}
