import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import styles from "@/components/urls/urls.module.css";
import { formatCount, plural } from "@/lib/base/words";
import { sentences } from "@/lib/pages/edit-result";
import type { RulePreview } from "@/lib/pages/rules/preview";
import type { ActionResult } from "@/lib/web/action";

function whyNoMatch(awaitsCrawl: boolean | undefined, isConditional: boolean): string {
  if (awaitsCrawl) return "No known URL matches yet: the next crawl records types, availability and word counts.";
  if (isConditional) return "No known URL matches both the pattern and the conditions.";
  return "No known URL matches. To match all that starts this way, end the pattern with *.";
}

/** What the rule being typed would do. */
export function RuleEffect({
  result,
  isConditional,
}: {
  result: ActionResult<RulePreview>;
  isConditional: boolean;
}): ReactNode {
  const preview = result.ok ? result.data : undefined;
  if (!preview || preview.matches === 0) {
    return (
      <Notice tone="warning">
        <p>{result.notice ?? whyNoMatch(preview?.awaitsCrawl, isConditional)}</p>
      </Notice>
    );
  }
  const { matches, overruled, removes, restores, listed, drastic, samples } = preview;
  return (
    <Notice tone={drastic ? "warning" : "info"}>
      <p>
        <strong>Matches {plural(matches, "URL")}.</strong>{" "}
        {sentences(
          removes > 0 &&
            `It would take ${formatCount(removes)} of the ${plural(listed, "listed URL")} out of the sitemap.`,
          drastic && "That is a third of the site or more: make sure that you mean it.",
          restores > 0 && `It would lift the exclusion of ${formatCount(restores)}.`,
          overruled > 0 && `A rule above it decides ${formatCount(overruled)} of them.`,
        )}
      </p>
      <ul className={styles.pages}>
        {samples.map(({ path, status }) => (
          <li key={path} className={styles.path}>
            <span dir="ltr">{path}</span> <small>{status}</small>
          </li>
        ))}
        {matches > samples.length && <li>and {formatCount(matches - samples.length)} more</li>}
      </ul>
    </Notice>
  );
}
