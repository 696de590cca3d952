import { DAY } from "../../base/clock";
import type { Answer, Inspection, PageContent } from "../../inspect/types";
import { passwordFacts } from "../../store/crawl/content";
import type { KnownPage } from "../../store/crawl/frontier";
import type { Crawl } from "../../store/crawl/types";
import { isKept } from "../../store/pages/choices";
import { deleteWithdrawal, findWithdrawal, markClosed, type Withdrawal } from "../../store/pages/withdrawals";

/** The longest that a page cache is taken to serve a page after the site has withdrawn it. */
const LONGEST_CACHED = 7 * DAY;
const MOST_WORDS_OF_A_FORM = 120;

/** Whether a password form has taken the place of the text, and was not merely added beside it. */
function isPasswordForm(
  page: KnownPage,
  { traits, excerpt, wordCount = 0 }: PageContent,
  isWithdrawn: boolean,
): boolean {
  const before = traits?.passwordFields ? passwordFacts(page.id) : undefined;
  if (!before || (traits?.passwordFields ?? 0) <= before.passwordFields) return false;
  return (excerpt ?? "") !== before.excerpt && (isWithdrawn || wordCount <= MOST_WORDS_OF_A_FORM);
}

/** An open page is believed only from a crawl that began after it was seen closed, or once no cache can hold it. */
function hasReturned({ at, closedIn }: Withdrawal, crawl: Crawl): boolean {
  return closedIn === null ? Date.now() - at > LONGEST_CACHED : crawl.id > closedIn;
}

/** Only a page that somebody named is suspected: a full crawl's losses are for the safety check to judge. */
function isSuspected(crawl: Crawl, page: KnownPage, { status }: Answer, isForm: boolean): boolean {
  if (!crawl.progress.paths?.includes(page.path)) return false;
  if (isForm) return !isKept(crawl.siteId, page.path);
  return (status === 404 || status === 410) && (page.verdict === "listed" || page.verdict === "awaiting-review");
}

/**
 * Begins or ends a page's withdrawal by what a fetch of it shows, and gives the outcome to record. A password form is
 * recorded as no change, so that the page has its old date when it returns. Call inside `write`.
 */
export function trackWithdrawal(crawl: Crawl, page: KnownPage, outcome: Inspection): Inspection {
  if (outcome.kind === "failure" || page.status === null) return outcome;
  const withdrawal = findWithdrawal(crawl.siteId, page.path);
  if (!withdrawal && crawl.kind === "full") return outcome;
  if (outcome.kind === "answer") {
    const isForm = outcome.content !== undefined && isPasswordForm(page, outcome.content, withdrawal !== undefined);
    if (isForm || outcome.status >= 300) {
      if (!withdrawal && !isSuspected(crawl, page, outcome, isForm)) return outcome;
      markClosed(crawl.siteId, page.path, crawl.id);
      return isForm ? { kind: "unchanged" } : outcome;
    }
  }
  if (withdrawal && hasReturned(withdrawal, crawl)) deleteWithdrawal(crawl.siteId, page.path);
  return outcome;
}
