import type { Problem } from "../base/errors";
import { formatCount } from "../base/words";
import { OMISSIONS, type OmissionKind, type OmissionReason } from "../sitemaps/omissions";
import { listOmissions, omissionCounts } from "../store/publish/omissions";
import { displayPath } from "../urls/identity";

export interface OmissionNote extends Problem {
  kind: OmissionKind;
  reason: OmissionReason;
  count: number;
}

const EXAMPLES = 3;
const SUBJECTS: Record<OmissionKind, string> = {
  images: "Images omitted",
  videos: "Videos omitted",
  hreflang: "Invalid or ignored hreflang links",
};

/** One note for each kind of fault in the listed pages' images, videos and alternates, with a few examples. */
export function omissionNotes(siteId: number): OmissionNote[] {
  return omissionCounts(siteId).flatMap(({ kind, reason, count }) => {
    const text = OMISSIONS[reason];
    if ("chosen" in text) return [];
    const examples = listOmissions(siteId, { kind, reason, limit: EXAMPLES }).map(
      ({ url, detail, path }) => `${displayPath(url)}${detail && ` (${detail})`} on ${displayPath(path)}`,
    );
    const more = count > EXAMPLES ? `, and ${formatCount(count - EXAMPLES)} more` : "";
    const message = `${SUBJECTS[kind]}. ${text.label}: ${examples.join(", ")}${more}.`;
    // The screens' remedy offers to take a thumbnail there and then.
    const remedy = reason === "no-thumbnail" ? "Give the video a poster on the site." : text.remedy;
    return { kind, reason, count, message, remedy };
  });
}
