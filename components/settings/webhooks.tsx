import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { CheckboxField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Badge } from "@/components/admin/panel";
import { removeSecret, saveTarget } from "@/components/sites/schedule-actions";
import { webhookFormat } from "@/lib/alerts/formats";
import { readScheduleSecrets, type Target } from "@/lib/alerts/webhooks";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { hookAddress } from "@/lib/pipeline/hook";
import type { Site } from "@/lib/sites/site";
import { statusOf } from "@/lib/store/statuses";
import { targetRevision } from "@/lib/web/form-revisions";
import { ChannelBadge, ChannelProblems } from "./channel-status";
import { HookSecret } from "./hook-secret";

const TARGETS = {
  webhook: { title: "Webhook", text: "Alerts are also posted here, for Slack, Discord or Teams." },
  heartbeat: {
    title: "Heartbeat",
    text: "Called after each good scheduled run, so that a monitor notices when they stop.",
  },
};

function OnOff({ on }: { on: boolean }): ReactNode {
  return <Badge tone={on ? "success" : undefined}>{on ? "On" : "Off"}</Badge>;
}

interface TargetProps {
  siteId: number;
  name: keyof typeof TARGETS;
  target?: Target;
  editable: boolean;
}

function TargetSection({ siteId, name, target, editable }: TargetProps): ReactNode {
  const { title, text } = TARGETS[name];
  return (
    <>
      <h3>
        {title} {target ? <ChannelBadge status={statusOf({ siteId, subject: name })} /> : <OnOff on={false} />}
      </h3>
      <p>{text}</p>
      {editable && target && (
        <p>
          It goes to <code>{new URL(target.url).host}</code>
          {name === "webhook" && `, in the form for ${webhookFormat(target.url).name}`}. The rest of the URL is kept
          secret.{" "}
          <ActionButton look="link" danger action={removeSecret} values={{ siteId, secret: name }}>
            Remove the {name}
          </ActionButton>
        </p>
      )}
      {editable && !target && (
        <Form
          action={saveTarget}
          revision={targetRevision(siteId, name)}
          values={{ siteId, target: name }}
          submit={`Save ${title}`}
          label={title}
        >
          <TextField name="url" type="url" label={`${title} URL`} placeholder="https://" />
          <CheckboxField name="allowPrivate" label="Private address">
            Allow a private address
          </CheckboxField>
        </Form>
      )}
    </>
  );
}

/** A site's webhook, heartbeat and hook. Editors see only whether each works. */
export function Webhooks({ site, user }: { site: Site; user: User }): ReactNode {
  const { webhook, heartbeat, hookSecret } = readScheduleSecrets(site.id);
  const on = hookSecret !== undefined;
  const editable = can(user, "credentials.edit");
  return (
    <>
      <ChannelProblems site={site} subjects={["webhook", "heartbeat"]} />
      {!editable && <p>An administrator can change these.</p>}
      <TargetSection siteId={site.id} name="webhook" target={webhook} editable={editable} />
      <TargetSection siteId={site.id} name="heartbeat" target={heartbeat} editable={editable} />
      <h3>
        Hook <OnOff on={on} />
      </h3>
      <p>
        A CMS or a deploy posts here to have the URLs that it names checked and published, or the whole site crawled.
      </p>
      {editable && on && (
        <CodeBlock label="example">
          {`curl '${hookAddress(site)}?token=TOKEN' \\\n  --data '{"urls": ["/a-page/"]}'`}
        </CodeBlock>
      )}
      {editable && <HookSecret siteId={site.id} on={on} />}
    </>
  );
}
