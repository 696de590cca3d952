import type { ReactNode } from "react";
import type { Step } from "@/lib/store/redirects/old-urls";
import { displayPath } from "@/lib/urls/identity";
import styles from "./urls.module.css";

/** A URL without the site's own origin. */
export function shortUrl(url: string, origin: string): string {
  return displayPath(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
}

/** The first URL's status code, then each redirect's target with its own. */
export function RedirectSteps({ steps, origin }: { steps: Step[]; origin: string }): ReactNode {
  return steps.map(({ url, status }, at) => (
    <div key={url} dir="ltr" className={styles.path}>
      {at > 0 && `→ ${shortUrl(url, origin)} `}
      {status && <code>{status}</code>}
    </div>
  ));
}
