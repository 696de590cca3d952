import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import { EFFECTS, reasonLabel } from "@/components/preview/effects";
import styles from "@/components/urls/urls.module.css";
import { formatCount, plural } from "@/lib/base/words";
import { sentences } from "@/lib/pages/edit-result";
import type { RulePreview } from "@/lib/pages/rules/preview";
import { clicksWarning, describePreview, isDrastic } from "@/lib/pages/verdicts/preview-words";
import { displayPath } from "@/lib/urls/identity";
import type { ActionResult } from "@/lib/web/action";

function whyNoMatch(awaitsCrawl: boolean, isConditional: boolean): string {
  if (awaitsCrawl) return "No known URL matches yet: the next crawl records types, availability and word counts.";
  if (isConditional) return "No known URL matches both the pattern and the conditions.";
  return "No known URL matches. To match all that starts this way, end the pattern with *.";
}

function Paths({ first, total }: { first: { path: string; status?: string }[]; total: number }): ReactNode {
  return (
    <ul className={styles.pages}>
      {first.map(({ path, status }) => (
        <li key={path} className={styles.path}>
          <span dir="ltr">{displayPath(path)}</span> <small>{status}</small>
        </li>
      ))}
      {total > first.length && <li>and {formatCount(total - first.length)} more</li>}
    </ul>
  );
}

/** What the rule being typed would do: the URLs that it affects, or if there are none, those that it matches. */
export function RuleEffect({
  result,
  isConditional,
}: {
  result: ActionResult<RulePreview>;
  isConditional: boolean;
}): ReactNode {
  const preview = result.ok ? result.data : undefined;
  if (!preview) {
    return (
      <Notice tone="warning">
        <p>{result.notice}</p>
      </Notice>
    );
  }
  const { matches, overruled, awaitsCrawl, samples, groups } = preview;
  const warning = clicksWarning(preview.clicked);
  return (
    <Notice tone={matches === 0 || warning || isDrastic(preview) ? "warning" : "info"}>
      <p>
        {matches > 0 ? <strong>Matches {plural(matches, "URL")}.</strong> : whyNoMatch(awaitsCrawl, isConditional)}{" "}
        {sentences(
          overruled > 0 && `A rule above it decides ${overruled < matches ? formatCount(overruled) : "all"} of them.`,
          (matches > 0 || groups.length > 0) && describePreview(preview),
        )}
      </p>
      {warning && (
        <p>
          <strong>{warning}</strong>
        </p>
      )}
      {groups.map((group) => (
        <div key={group.effect + group.reason}>
          <p>
            {EFFECTS[group.effect]} <small>{reasonLabel(group)}</small>
          </p>
          <Paths first={group.examples} total={group.urls} />
        </div>
      ))}
      {groups.length === 0 && matches > 0 && <Paths first={samples} total={matches} />}
    </Notice>
  );
}
