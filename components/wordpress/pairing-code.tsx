"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { CodeBlock } from "@/components/admin/code-block";
import { Toolbar } from "@/components/admin/panel";
import { useAction } from "@/components/admin/use-action";
import { makePairingCode } from "./actions";

/** The button that makes a code, after `children`, and then the code. The screen refreshes until it is used. */
export function PairingCode({ siteId, children }: { siteId: number; children: ReactNode }): ReactNode {
  const { run, pending } = useAction();
  const [code, setCode] = useState<string>();
  async function make(): Promise<void> {
    const result = await run(makePairingCode, { siteId });
    if (result.ok) setCode(result.data?.code);
  }
  return (
    <>
      <Toolbar>
        {children}
        <Button pending={pending} onClick={make}>
          Get Pairing Code
        </Button>
      </Toolbar>
      <div aria-live="polite">
        {code && (
          <>
            <p>Paste this in WordPress, under Settings → Mapwright. It works once, for 15 minutes.</p>
            <CodeBlock label="pairing code">{code}</CodeBlock>
            <AutoRefresh every={2000} />
          </>
        )}
      </div>
    </>
  );
}
