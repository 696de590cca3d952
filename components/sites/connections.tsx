import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { CheckboxField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Badge, Columns, Panel } from "@/components/admin/panel";
import { webhookFormat } from "@/lib/alerts/formats";
import { readScheduleSecrets, type Target } from "@/lib/alerts/webhooks";
import { hookAddress } from "@/lib/pipeline/hook";
import type { Site } from "@/lib/sites/site";
import { statusOf } from "@/lib/store/statuses";
import { targetRevision } from "@/lib/web/form-revisions";
import { ChannelBadge } from "./channel-status";
import { HookSecret } from "./hook-secret";
import { removeSecret, saveTarget } from "./schedule-actions";

const TARGETS = {
  webhook: { title: "Webhook", text: "Alerts are also posted here, in the form that Slack, Discord or Teams takes." },
  heartbeat: {
    title: "Heartbeat",
    text: "Called after each scheduled run that ends well, so that a monitoring service notices when they stop.",
  },
};

function OnOff({ on }: { on: boolean }): ReactNode {
  return <Badge tone={on ? "success" : undefined}>{on ? "On" : "Off"}</Badge>;
}

function TargetPanel({
  siteId,
  name,
  target,
}: {
  siteId: number;
  name: keyof typeof TARGETS;
  target?: Target;
}): ReactNode {
  const { title, text } = TARGETS[name];
  return (
    <Panel
      title={title}
      aside={target ? <ChannelBadge status={statusOf({ siteId, subject: name })} /> : <OnOff on={false} />}
    >
      <p>{text}</p>
      {target ? (
        <p>
          It goes to <code>{new URL(target.url).host}</code>
          {name === "webhook" && `, in the form for ${webhookFormat(target.url).name}`}. The rest of the address is kept
          secret.{" "}
          <ActionButton look="link" danger action={removeSecret} values={{ siteId, secret: name }}>
            Remove the {name}
          </ActionButton>
        </p>
      ) : (
        <Form
          action={saveTarget}
          revision={targetRevision(siteId, name)}
          values={{ siteId, target: name }}
          submit={`Save ${title}`}
          label={title}
          stacked
        >
          <TextField name="url" type="url" label={`${title} address`} placeholder="https://" />
          <CheckboxField name="allowPrivate" label="Private address">
            Allow a private address
          </CheckboxField>
        </Form>
      )}
    </Panel>
  );
}

/** A site's webhook, heartbeat and hook. For administrators. */
export function Connections({ site }: { site: Site }): ReactNode {
  const { webhook, heartbeat, hookSecret } = readScheduleSecrets(site.id);
  const on = hookSecret !== undefined;
  return (
    <>
      <h2>Other services</h2>
      <Panel title="Hook" aside={<OnOff on={on} />}>
        <p>
          A CMS or a deploy can call Mapwright when something changes. A POST with no body means “crawl now”. One that
          names URLs has just those checked, published and submitted, within a minute.
        </p>
        {on && (
          <CodeBlock label="example">
            {`curl '${hookAddress(site)}?token=TOKEN' \\\n  --data '{"urls": ["/a-page/"]}'`}
          </CodeBlock>
        )}
        <HookSecret siteId={site.id} on={on} />
      </Panel>
      <Columns>
        <TargetPanel siteId={site.id} name="webhook" target={webhook} />
        <TargetPanel siteId={site.id} name="heartbeat" target={heartbeat} />
      </Columns>
    </>
  );
}
