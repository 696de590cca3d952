import type { ReactNode } from "react";
import { Notice } from "@/components/admin/notice";
import { ACTION_LABELS } from "@/components/rules/labels";
import { formatCount, plural } from "@/lib/base/words";
import { withConditions } from "@/lib/listing/conditions";
import type { RuleFields } from "@/lib/listing/rule-fields";
import { clicksWarning } from "@/lib/pages/verdicts/preview-words";
import type { RuleSample, SetupPreview, SitePreview } from "@/lib/pipeline/apply-setup";
import { displayPattern } from "@/lib/urls/patterns";
import styles from "./setup-changes.module.css";

/** Longer lists start folded. */
const RULES_UNFOLDED = 10;

function describeRule({ action, changefreq, priority, note }: RuleFields): string {
  const hints = [
    changefreq && `frequency ${changefreq}`,
    priority !== null && `priority ${priority}`,
    note && `“${note}”`,
  ];
  return [ACTION_LABELS[action], ...hints].filter(Boolean).join(", ");
}

function Rules({ verb, rules: { count, first } }: { verb: string; rules: RuleSample }): ReactNode {
  if (count === 0) return null;
  return (
    <details open={count <= RULES_UNFOLDED}>
      <summary>
        {plural(count, "rule")} will be {verb}
      </summary>
      <ul>
        {first.map((rule) => (
          <li key={first.indexOf(rule)}>
            <code dir="ltr">{withConditions(displayPattern(rule.pattern), rule.conditions)}</code> {describeRule(rule)}
          </li>
        ))}
        {count > first.length && <li>and {formatCount(count - first.length)} more</li>}
      </ul>
    </details>
  );
}

function SiteChanges({ site }: { site: SitePreview }): ReactNode {
  const { name, settings, added, removed, changed, reordered } = site;
  const warning = clicksWarning(site.clicked);
  return (
    <section className={styles.site} aria-label={`Changes to ${name}`}>
      <h3>{name}</h3>
      {warning && (
        <Notice tone="warning">
          <p>{warning}</p>
        </Notice>
      )}
      {settings.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">Setting</th>
              <th scope="col">Before</th>
              <th scope="col">After</th>
            </tr>
          </thead>
          <tbody>
            {settings.map(({ setting, from, to }) => (
              <tr key={setting}>
                <td>{setting}</td>
                <td>{from}</td>
                <td>{to}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Rules verb="deleted" rules={removed} />
      <Rules verb="added" rules={added} />
      <Rules verb="changed to" rules={changed} />
      {reordered && <p>The rules that stay will take the file’s order.</p>}
    </section>
  );
}

export function SetupChanges({ preview: { sites, notes } }: { preview: SetupPreview }): ReactNode {
  return (
    <>
      <Notice tone={notes.length > 0 ? "warning" : "info"}>
        <p>
          {sites.length > 0
            ? "Nothing has changed yet. Only what is shown below will change."
            : "With these choices, the file would change nothing."}
        </p>
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </Notice>
      {sites.map((site) => (
        <SiteChanges key={site.id} site={site} />
      ))}
    </>
  );
}
