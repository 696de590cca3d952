import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { plural } from "@/lib/base/words";
import { DATE_SOURCES } from "@/lib/changes/dating";
import { ignoredSpots } from "@/lib/store/pages/choices";
import { type DatedPage, datedPage } from "@/lib/store/pages/dates";
import { pageEvents } from "@/lib/store/pages/history";
import { dateRevision } from "@/lib/web/form-revisions";
import { currentScreen } from "@/lib/web/screen";
import { countEveryPart, setDate } from "./actions";
import styles from "./dates.module.css";
import { DateMove, DismissButton, EventBadge, EventDetails } from "./event";

const NO_DATE = "None. The site gives no date that can be believed, so the page gets one when it next changes.";

function DateForm({ siteId, page, timeZone }: { siteId: number; page: DatedPage; timeZone: string }): ReactNode {
  const revision = dateRevision(page, timeZone);
  return (
    <details className={styles.setDate}>
      <summary>Set the date yourself</summary>
      <Form
        action={setDate}
        revision={revision}
        values={{ siteId, pageId: page.id }}
        submit="Set Date"
        label="Set the date"
        stacked
      >
        <TextField
          name="date"
          type="datetime-local"
          label="Last changed on"
          defaultValue={revision.date}
          description={`In your time zone, ${timeZone}. It holds until the page next changes.`}
        />
      </Form>
    </details>
  );
}

/** A page's date, where that came from, and what has happened to the page. Nothing for a URL that was never a page. */
export function PageHistory({ siteId, pageId }: { siteId: number; pageId: number }): ReactNode {
  const page = datedPage(siteId, pageId);
  if (page.revision === null) return null;
  const { user } = currentScreen();
  const mayEdit = can(user, "urls.edit");
  const events = pageEvents(pageId);
  const ignored = ignoredSpots(siteId, page.path).length;
  return (
    <Panel title="Date and history">
      <Facts
        items={{
          "Last modified": <Time at={page.date} fallback={NO_DATE} />,
          Source: page.dateSource && `From ${DATE_SOURCES[page.dateSource]}`,
          Ignored: ignored > 0 && (
            <>
              Changes to {plural(ignored, "part")} of this page don't count.{" "}
              {mayEdit && (
                <ActionButton look="link" action={countEveryPart} values={{ siteId, pageId }}>
                  Stop ignoring
                </ActionButton>
              )}
            </>
          ),
        }}
      />
      {mayEdit && <DateForm siteId={siteId} page={page} timeZone={user.timeZone} />}
      {events.length === 0 ? (
        <p>No change has been seen since the page was first read.</p>
      ) : (
        <ol className={styles.events} aria-label="History">
          {events.map((event) => (
            <li key={event.id}>
              <p>
                <EventBadge event={event} /> <Time at={event.at} />
              </p>
              <EventDetails event={event} />
              <p>
                <DateMove event={event} /> {mayEdit && <DismissButton siteId={siteId} event={event} />}
              </p>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}
