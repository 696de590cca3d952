import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { checkSiteFiles, crawlSite, submitSiteChanges } from "@/components/sites/actions";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import type { NextStep } from "@/lib/status/progress";
import { currentScreen } from "@/lib/web/screen";
import styles from "./overview.module.css";

const ACTIONS = { crawl: crawlSite, deliver: checkSiteFiles, submit: submitSiteChanges };

interface NextStepLineProps {
  siteId: number;
  next: NextStep;
  /** It is advice, and nothing waits for it. */
  optional?: boolean;
}

/** A sentence, and for an editor the button that acts on it. */
export function NextStepLine({ siteId, next: { text, button, link }, optional }: NextStepLineProps): ReactNode {
  const mayAct = can(currentScreen().user, "site.settings");
  return (
    <div className={styles.next}>
      <p aria-live="polite">{text}</p>
      {mayAct && button && (
        <ActionButton look="primary" action={ACTIONS[button.does]} values={{ siteId }}>
          {button.label}
        </ActionButton>
      )}
      {mayAct && link && (
        <Link look={optional ? "button" : "primary"} href={sitePath(siteId, link.path)}>
          {link.label}
        </Link>
      )}
    </div>
  );
}
