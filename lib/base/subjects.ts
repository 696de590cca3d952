import { DAY } from "./clock";
import { type SiteSubpath, settingsAt } from "./paths";

interface SubjectKind {
  label: string;
  /** Groups subjects in the API's `attention`, whose topics are released. */
  topic: string;
  /** The screen that deals with it. */
  path: SiteSubpath;
  /** The headline of its problem. */
  raised: string;
  /** The headline of the all-clear. A subject without one is shown on screen, and never alerted. */
  cleared?: string;
  /** How long good evidence lasts, if not the usual time. */
  goodFor?: number;
}

/** Longer than a month, so that a monthly schedule keeps its statuses known. */
const USUALLY_GOOD_FOR = 35 * DAY;
/** These are checked daily. */
const FILES_GOOD_FOR = 3 * DAY;

const PUBLISH = { topic: "publish", path: "/sitemaps" } as const;
const ENGINES = { topic: "engines", path: "/submit", raised: "Submitting to a search engine fails" } as const;
const COVERAGE = { topic: "engines", path: "/coverage" } as const;
const ALERTS = { topic: "alerts", path: "/settings" } as const;
const WEBHOOKS = { ...ALERTS, path: settingsAt("webhooks") } as const;

const CATALOGUE = {
  crawl: { label: "Crawl", topic: "crawl", path: "", raised: "The crawl failed", cleared: "Crawling works again" },
  "quick-check": {
    label: "Quick check",
    topic: "check",
    path: "",
    raised: "A check of changed URLs failed",
    cleared: "Changed URLs have been checked again",
  },
  publish: { ...PUBLISH, label: "Publishing", raised: "Publishing failed", cleared: "Publishing works again" },
  refresh: {
    ...PUBLISH,
    label: "Updating the live sitemaps",
    raised: "The live sitemaps could not be updated",
    cleared: "The live sitemaps are updated again",
  },
  preview: { ...PUBLISH, label: "Preview", raised: "The preview failed", cleared: "The preview works again" },
  held: {
    label: "Safety check",
    topic: "held",
    path: "/sitemaps",
    raised: "A publication is held",
    cleared: "The publication is no longer held",
  },
  delivery: {
    label: "Delivery",
    topic: "delivery",
    path: "/delivery",
    raised: "The delivery failed",
    cleared: "Delivery works again",
    goodFor: FILES_GOOD_FOR,
  },
  live: {
    label: "Live sitemaps",
    topic: "live",
    path: "/delivery",
    raised: "The sitemaps are not live",
    cleared: "The live sitemaps are right again",
    goodFor: FILES_GOOD_FOR,
  },
  discovery: {
    label: "robots.txt",
    topic: "live",
    path: "/delivery",
    raised: "Search engines can no longer get the sitemap",
    cleared: "Search engines can get the sitemap again",
    goodFor: FILES_GOOD_FOR,
  },
  submit: { ...ENGINES, label: "Submitting", raised: "Submitting failed", cleared: "Submitting works again" },
  "engine-setup": { ...ENGINES, label: "Engine set-up", cleared: "A search engine is set up again" },
  engine: { ...ENGINES, label: "Engine", cleared: "A search engine accepts submissions again" },
  inspection: { ...COVERAGE, label: "URL inspection", raised: "Google's verdicts cannot be fetched" },
  clicks: { ...COVERAGE, label: "Clicks", raised: "Clicks cannot be fetched from Google" },
  schedule: {
    label: "Schedule",
    topic: "missed",
    path: "",
    raised: "Scheduled publications were missed",
    cleared: "Scheduled publications are back on time",
  },
  approval: {
    label: "Approval",
    topic: "approval",
    path: "/sitemaps",
    raised: "Changes await approval",
    cleared: "Nothing awaits approval any more",
  },
  access: {
    label: "Access",
    topic: "access",
    path: settingsAt("access"),
    raised: "Access to the site expires",
    cleared: "Access to the site was renewed",
  },
  "mail-server": { ...ALERTS, label: "Mail server", raised: "Alerts cannot be sent by e-mail" },
  recipient: { ...ALERTS, label: "Recipient", raised: "A recipient gets no alerts" },
  webhook: { ...WEBHOOKS, label: "Webhook", raised: "The webhook gets no alerts" },
  heartbeat: { ...WEBHOOKS, label: "Heartbeat", raised: "The heartbeat failed" },
  report: { label: "Client report", topic: "report", path: "/report", raised: "A client may be missing their report" },
  incident: { label: "Incident", topic: "incident", path: "/incidents", raised: "Incident", cleared: "Incident ended" },
} satisfies Record<string, SubjectKind>;

export type Subject = keyof typeof CATALOGUE;

/** Everything that has a status, in the order in which problems are listed. The keys are stored: never rename one. */
export const SUBJECTS: Record<Subject, SubjectKind> = CATALOGUE;

export function goodFor(subject: Subject): number {
  return SUBJECTS[subject].goodFor ?? USUALLY_GOOD_FOR;
}
