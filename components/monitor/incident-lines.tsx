import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Time } from "@/components/admin/time";
import type { SiteProblem } from "@/lib/status/attention";
import { mayOpenRemedy } from "@/lib/status/incidents";
import { currentScreen } from "@/lib/web/screen";
import styles from "./monitor.module.css";

/** What broke, linked to the screen that deals with it, and then why. */
export function IncidentText({ incident }: { incident: SiteProblem }): ReactNode {
  const { subject, headline, detail, remedy, href } = incident;
  const { user, path } = currentScreen();
  const [title, ...details] = subject === "incident" ? [detail, remedy] : [headline, detail, remedy];
  const isLinked = href !== path && mayOpenRemedy(user, incident);
  return (
    <>
      <strong>{isLinked ? <Link href={href}>{title}</Link> : title}</strong>
      <div>{details.join(" ")}</div>
    </>
  );
}

export function IncidentLines({ incidents }: { incidents: SiteProblem[] }): ReactNode {
  if (incidents.length === 0) return null;
  return (
    <ul className={styles.lines}>
      {incidents.map((incident) => (
        <li key={`${incident.subject} ${incident.item}`}>
          <div>
            <IncidentText incident={incident} />
          </div>
          <small>
            <Time at={incident.since} fallback="" />
          </small>
        </li>
      ))}
    </ul>
  );
}
