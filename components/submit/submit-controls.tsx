import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { plural } from "@/lib/base/words";
import type { EnginePlan, SubmitPlan } from "@/lib/submit/plan";
import { sendBackfill, submit } from "./actions";

const EVERYTHING = {
  title: "Send everything again?",
  message:
    "Every listed page, sitemap and feed goes to the engines, changed or not. That uses up quotas, and engines may slow down a site that does it often.",
  label: "Send Everything",
};

export function SubmitControls(props: { siteId: number; plan: SubmitPlan; sending: boolean }): ReactNode {
  const { siteId, plan, sending } = props;
  const disabled = !plan.published || plan.engines.every(({ blocker }) => blocker?.kind === "unavailable");
  return (
    <Toolbar>
      <ActionButton look="primary" action={submit} values={{ siteId }} pending={sending} disabled={disabled}>
        Submit
      </ActionButton>
      <ActionButton action={submit} values={{ siteId, everything: true }} confirm={EVERYTHING} disabled={disabled}>
        Send Everything Again
      </ActionButton>
      <small role="status">{sending && "Checking the live files and telling the engines…"}</small>
    </Toolbar>
  );
}

/** After its first Submit, an engine has heard only of the home page. */
export function BackfillOffer({ siteId, engine }: { siteId: number; engine: EnginePlan }): ReactNode {
  if (engine.offered <= 0 || engine.acceptedAt === null) return null;
  const values = { siteId, engineId: engine.id };
  return (
    <Notice>
      <p>
        <strong>{engine.name} has the home page, and will hear of every change from now on.</strong> Send the other
        pages too if the site is new, or if engines seem not to know them.
      </p>
      <Toolbar>
        <ActionButton action={sendBackfill} values={{ ...values, wanted: true }}>
          Send the Other {plural(engine.offered, "Page")}
        </ActionButton>
        <ActionButton look="link" action={sendBackfill} values={{ ...values, wanted: false }}>
          Only changes
        </ActionButton>
      </Toolbar>
    </Notice>
  );
}
