import type { SitePath } from "../base/paths";

export type AlertTopic =
  "crawl" | "publish" | "held" | "approval" | "delivery" | "live" | "engines" | "missed" | "access";

/** Something about a site that needs a person. A site has at most one for each topic. */
export interface SiteProblem {
  topic: AlertTopic;
  level: "error" | "warning";
  /** Tells one problem of a topic from the next, where the message would change with every count. */
  cause: string;
  message: string;
  remedy: string;
  /** The screen that deals with it. */
  href: SitePath;
  /** For screens alone: it may still pass by itself, or is part of setting up. */
  quiet?: boolean;
}

export const HEADLINES: Record<AlertTopic, { raised: string; cleared: string }> = {
  crawl: { raised: "The crawl failed", cleared: "Crawling works again" },
  publish: { raised: "Publishing failed", cleared: "Publishing works again" },
  held: { raised: "A publication is held", cleared: "The publication is no longer held" },
  approval: { raised: "Changes await approval", cleared: "Nothing awaits approval any more" },
  delivery: { raised: "The delivery failed", cleared: "Delivery works again" },
  live: { raised: "The live files differ", cleared: "The live files are right again" },
  engines: { raised: "A search engine needs attention", cleared: "The search engines accept submissions again" },
  missed: { raised: "Scheduled publications were missed", cleared: "Scheduled publications are back on time" },
  access: { raised: "Access to the site expires", cleared: "Access to the site was renewed" },
};
