import { type SitePath, sitePath } from "../base/paths";
import { SUBJECTS, type Subject } from "../base/subjects";
import type { Site } from "../sites/site";
import type { Status, StatusProblem } from "../store/statuses";
import { siteStatuses } from "./statuses";

/** Something about a site that needs a person. */
export interface SiteProblem extends StatusProblem {
  subject: Subject;
  item: string;
  topic: string;
  headline: string;
  /** The message, without the headline that some begin with. */
  detail: string;
  since: number | null;
  /** The screen that deals with it. */
  href: SitePath;
}

/** The problems among a site's statuses, errors first. */
export function needsAttention(site: Site, statuses: Status[] = siteStatuses(site)): SiteProblem[] {
  return statuses
    .flatMap(({ subject, item, since, problem, off }) => {
      if (!problem || off) return [];
      const { topic, raised, path } = SUBJECTS[subject];
      const href = sitePath(site.id, subject === "incident" ? `/incidents/${Number(item)}` : path);
      const detail = problem.message.replace(`${raised}. `, "");
      return { ...problem, detail, subject, item, topic, since, headline: raised, href };
    })
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
}
