import { clicksWarning } from "../pages/verdicts/preview-words";
import type { ClickTotals } from "../store/coverage/clicks";
import type { Outcome } from "./action";

/** The question to ask before URLs with clicks are excluded. `warned` is how many the editor has agreed to. */
export function askAboutClicks(clicked: ClickTotals, warned: number | undefined): Outcome<undefined> | undefined {
  const message = clicksWarning(clicked);
  if (!message || clicked.urls === warned) return undefined;
  const title = clicked.urls === 1 ? "Exclude a URL with clicks?" : "Exclude URLs with clicks?";
  return { question: { title, message, label: "Exclude Anyway", values: { warned: clicked.urls } } };
}
