import type { CleanupFinding } from "../../listing/cleanup";
import { VERDICTS, type Verdict } from "../../listing/reasons";
import { decodeValue, parsePath } from "../../urls/query";
import { isNamedTool } from "../findings/hints";
import { familyKey, type Outcome } from "./families";

/** The reasons that the rest of a family can be presumed to share. A link is never reported as broken unseen. */
export const SHARED_REASONS: readonly Verdict[] = [
  "variant",
  "utility",
  "noindex",
  "nofollow",
  "not-canonical",
  "duplicate",
  "redirect",
  "forbidden",
];

/** What a URL proves of its family, given its verdict before Clean-up and what Clean-up makes of it. */
export function outcomeOf(verdict: Verdict, finding: CleanupFinding | undefined): Outcome {
  if (verdict !== "listed" && SHARED_REASONS.includes(verdict)) return { kind: "unlistable", reason: verdict, finding };
  if (VERDICTS[verdict].group === "error") return { kind: "inconclusive" };
  // Archive pages are all fetched even once they are excluded, as they lead to the posts.
  if (!finding || finding.reason === "archive") return { kind: "listable" };
  return finding.sure ? { kind: "unlistable", reason: finding.reason, finding } : { kind: "doubtful" };
}

/** Whether a link that no other page had may lead to content, and not to a tool or another form of its own page. */
export function isLead(from: string, link: string, isInContent: boolean, isOfRealFamily: boolean): boolean {
  if (!link.includes("?")) return !isNamedTool(link);
  const [page, target] = [parsePath(from), parsePath(link)];
  const isPassedOn = target.parameters.some(({ text }) => text === page.parameters.at(-1)?.text);
  const returnsHere = target.parameters.some(({ value }) => decodeValue(value).endsWith(from));
  // One script may serve both a list and its items.
  const isOtherKind = target.pathname !== page.pathname || (isOfRealFamily && familyKey(target) !== familyKey(page));
  return isInContent && isOtherKind && !isPassedOn && !returnsHere && !isNamedTool(link);
}
