import { VERDICTS } from "../listing/reasons";
import type { Finding, Outcome } from "../store/redirects/old-urls";
import type { Trace } from "./tracer";

interface OutcomeText {
  label: string;
  tone?: "success" | "warning" | "error";
}

export const OUTCOMES: Record<Outcome, OutcomeText> = {
  permanent: { label: "One permanent redirect", tone: "success" },
  unchanged: { label: "Same URL", tone: "success" },
  chain: { label: "Redirect chain", tone: "warning" },
  temporary: { label: "Temporary redirect", tone: "warning" },
  home: { label: "To the home page", tone: "error" },
  unlisted: { label: "To a page not in the sitemap", tone: "warning" },
  lost: { label: "Lost", tone: "error" },
  unknown: { label: "Not known" },
};

const PERMANENT = [301, 308];
const HOME_FILE = /\/(?:index|default|home)(?:\.\w+)?$/i;

/** Whether a redirect from this URL to the home page is in order. */
function wasHomePage(url: string, homes: readonly string[]): boolean {
  const { pathname, search } = new URL(url);
  const path = pathname.replace(HOME_FILE, "/") + search;
  return ["/", ...homes].some((home) => [home, home.replace(/\/$/, "")].includes(path));
}

/** Sorts an old URL by the worst thing on its way. `homes` are the home page's path and those that it redirects to. */
export function classify({ steps, end }: Trace, homes: readonly string[]): Finding {
  const found = (outcome: Outcome, detail: string | null = null, suggestion: string | null = null): Finding => {
    return { outcome, steps, detail, suggestion, suggestedFor: suggestion && "where it ends" };
  };
  const redirects = steps.slice(0, -1);
  if (end.kind === "failure") return found("unknown", end.problem.message);
  if (end.kind === "loop") return found("lost", "It redirects without end.");
  if (end.kind === "not-asked")
    return found(end.isUnlistable && redirects.length > 0 ? "unlisted" : "unknown", end.why);

  const { status, redirectTo } = end.answer;
  const verdict = end.judgement?.verdict;
  // A firewall or a login says nothing of whether the page is there.
  if ([401, 403, 407].includes(status)) return found("unknown", `The site refused the request (HTTP ${status}).`);
  if (status >= 400) return found("lost");
  if (status >= 300 && !redirectTo) return found("lost", "It redirects, but does not say where to.");
  if (end.answer.content?.softNotFound) return found("lost", VERDICTS["soft-404"].sentence);
  if (end.path === undefined || verdict === undefined) {
    return found(
      "unlisted",
      redirects.length > 0 ? "It ends outside this site." : "It still responds outside this site.",
    );
  }
  if (redirects.length > 0 && homes.includes(end.path) && !wasHomePage(steps[0]?.url ?? "", homes)) {
    return found("home", "Search engines treat this like a page that was not found.");
  }
  if (verdict !== "listed") return found("unlisted", VERDICTS[verdict].sentence);
  if (redirects.length === 0) return found("unchanged");
  if (redirects.some(({ status = 0 }) => !PERMANENT.includes(status))) {
    const isRefresh = redirects.some(({ status = 0 }) => status < 300);
    return found("temporary", isRefresh ? "It redirects by a meta refresh." : null, end.path);
  }
  return redirects.length > 1 ? found("chain", null, end.path) : found("permanent");
}
