import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { TextareaField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Badge, Panel } from "@/components/admin/panel";
import { Time, TimeZone } from "@/components/admin/time";
import { mailIsSetUp } from "@/lib/alerts/mail";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { nextMailing } from "@/lib/reports/mailing";
import { isRunning, type Month, monthLabel } from "@/lib/reports/months";
import { recipientAddresses, recipientStatusKey } from "@/lib/reports/recipients";
import type { Site } from "@/lib/sites/site";
import { lastSentReport } from "@/lib/store/reports/mail";
import { statusOf } from "@/lib/store/statuses";
import { saveReportRecipients, sendReportNow } from "./actions";
import styles from "./report.module.css";

interface Props {
  site: Site;
  user: User;
  month: Month;
}

function SendButton({ site, month, address }: Omit<Props, "user"> & { address?: string }): ReactNode {
  const to = address ?? recipientAddresses(site.id).join(", ");
  const title = `Send the report for ${month.label}${isRunning(month) ? " so far" : ""}?`;
  return (
    <ActionButton
      look={address ? "link" : undefined}
      action={sendReportNow}
      values={{ siteId: site.id, month: month.key, address }}
      confirm={{ title, message: `It goes to ${to}.`, label: "Send" }}
    >
      {address ? `Send ${month.label} to this address` : "Send Now"}
    </ActionButton>
  );
}

export function MailProblems({ siteId }: { siteId: number }): ReactNode {
  return recipientAddresses(siteId).map((address) => {
    const { problem } = statusOf(recipientStatusKey(siteId, address));
    if (!problem) return null;
    const message = problem.message.includes(address)
      ? problem.message
      : `Not mailed to ${address}. ${problem.message}`;
    return <Notice key={address} tone={problem.level} problem={{ ...problem, message }} />;
  });
}

function Recipient({ address, maySend, ...props }: Props & { address: string; maySend: boolean }): ReactNode {
  const { problem } = statusOf(recipientStatusKey(props.site.id, address));
  const last = lastSentReport(props.site.id, address);
  return (
    <li>
      {address}{" "}
      {problem && <Badge tone={problem.level}>{problem.cause === "mail-interrupted" ? "Not known" : "Not sent"}</Badge>}
      {last && (
        <small>
          {monthLabel(last.month)} was sent on <Time at={last.at} dateOnly />.
        </small>
      )}
      {problem && maySend && <SendButton {...props} address={address} />}
    </li>
  );
}

function NextMailing({ site, user }: Omit<Props, "month">): ReactNode {
  if (!mailIsSetUp()) {
    return (
      <p>
        <strong>No mail server is set up,</strong> so nothing can be mailed.{" "}
        {can(user, "settings.manage") ? (
          <Link href="/settings/mail">Set one up</Link>
        ) : (
          "An administrator can set one up under Settings, E-mail."
        )}
      </p>
    );
  }
  if (recipientAddresses(site.id).length === 0) return <p>The report is not mailed to anybody.</p>;
  if (site.paused) return <p>Nothing is mailed by itself while the site is paused.</p>;
  const { month, at } = nextMailing(site);
  const { timeZone } = site.settings.general;
  return (
    <TimeZone name={timeZone}>
      <p>
        {month.label} goes out on <Time at={at} /> ({timeZone}).
      </p>
    </TimeZone>
  );
}

export function MailPanel(props: Props): ReactNode {
  const { site, user } = props;
  const recipients = recipientAddresses(site.id);
  const mayEdit = can(user, "site.settings");
  const maySend = mayEdit && mailIsSetUp() && recipients.length > 0;
  return (
    <Panel title="Monthly e-mail">
      <NextMailing site={site} user={user} />
      {recipients.length > 0 && (
        <ul className={styles.recipients}>
          {recipients.map((address) => (
            <Recipient key={address} {...props} address={address} maySend={maySend} />
          ))}
        </ul>
      )}
      {mayEdit && (
        <Form
          stacked
          label="Monthly e-mail"
          action={saveReportRecipients}
          values={{ siteId: site.id }}
          revision={{ recipients }}
          submit="Save Recipients"
          buttons={maySend && <SendButton {...props} />}
        >
          <TextareaField
            name="recipients"
            label="Recipients"
            rows={3}
            defaultValue={recipients}
            description="One e-mail address a line. They do not see each other."
          />
        </Form>
      )}
    </Panel>
  );
}
