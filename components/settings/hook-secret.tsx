"use client";

import { type ReactNode, useState } from "react";
import { ActionButton, Button } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { ConfirmDialog } from "@/components/admin/confirm-dialog";
import { Toolbar } from "@/components/admin/panel";
import { useAction } from "@/components/admin/use-action";
import { makeHookSecret, removeSecret } from "@/components/sites/schedule-actions";

const WARNING = "Whatever calls the hook now will be refused.";

/** Turns the hook on or off. Its secret is on the screen only just after it was made. */
export function HookSecret({ siteId, on }: { siteId: number; on: boolean }): ReactNode {
  const { run, pending } = useAction();
  const [made, setMade] = useState<{ secret: string; signedAddress: string }>();
  const [asking, setAsking] = useState(false);
  async function make(): Promise<void> {
    const result = await run(makeHookSecret, { siteId });
    if (result.ok) setMade(result.data);
  }
  return (
    <>
      <div aria-live="polite">
        {on && made && (
          <>
            <p>
              <strong>Copy these now: they are not shown again.</strong> Paste this URL into the CMS or deploy service:
            </p>
            <CodeBlock label="hook URL">{made.signedAddress}</CodeBlock>
            <p>A sender that can sign its requests uses the URL without its token, and this secret:</p>
            <CodeBlock label="hook secret">{made.secret}</CodeBlock>
          </>
        )}
      </div>
      <Toolbar>
        <Button pending={pending} onClick={on ? () => setAsking(true) : make}>
          {on ? "Make a New Secret" : "Turn the Hook On"}
        </Button>
        {on && (
          <ActionButton
            danger
            action={removeSecret}
            values={{ siteId, secret: "hookSecret" }}
            confirm={{ title: "Turn the hook off?", message: WARNING, label: "Turn Off" }}
          >
            Turn the Hook Off
          </ActionButton>
        )}
      </Toolbar>
      <ConfirmDialog
        title="Make a new secret?"
        message={WARNING}
        label="Make Secret"
        open={asking}
        onClose={() => setAsking(false)}
        onConfirm={make}
      />
    </>
  );
}
