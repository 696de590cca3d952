import type { ReactNode } from "react";
import { NextStepLine } from "@/components/overview/next-step";
import type { StepProps } from "./step-props";

export function CrawlStep({ site, progress: { crawled } }: StepProps): ReactNode {
  return (
    <>
      {crawled.next && <NextStepLine siteId={site.id} next={crawled.next} />}
      {crawled.state === "working" && <p>You can leave this screen: the crawl goes on.</p>}
    </>
  );
}
