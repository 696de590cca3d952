import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { plural } from "@/lib/base/words";
import type { EnginePlan, SubmitPlan } from "@/lib/submit/plan";
import { sendBackfill } from "./actions";

/** Whether Submit has anything that it could send, and anybody to send it to. */
export function canSubmit({ published, engines }: SubmitPlan): boolean {
  return published && engines.some(({ blocker }) => blocker?.kind !== "unavailable");
}

/** After its first Submit, an engine has heard only of the home page. */
export function BackfillOffer({ siteId, engine }: { siteId: number; engine: EnginePlan }): ReactNode {
  if (engine.offered <= 0 || engine.acceptedAt === null) return null;
  const values = { siteId, engineId: engine.id };
  return (
    <Notice>
      <p>
        <strong>{engine.name} has the home page, and gets every change from now on.</strong> If the site is new, submit
        the other URLs too.
      </p>
      <Toolbar>
        <ActionButton action={sendBackfill} values={{ ...values, wanted: true }}>
          Submit the Other {plural(engine.offered, "URL")}
        </ActionButton>
        <ActionButton look="link" action={sendBackfill} values={{ ...values, wanted: false }}>
          Only changes
        </ActionButton>
      </Toolbar>
    </Notice>
  );
}
