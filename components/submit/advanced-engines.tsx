import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, TextField } from "@/components/admin/fields";
import { Fold } from "@/components/admin/fold";
import { Form } from "@/components/admin/form";
import { Toolbar } from "@/components/admin/panel";
import { can } from "@/lib/auth/permissions";
import { ENGINE_KINDS, ENGINES, type EngineKind } from "@/lib/submit/engines/kinds";
import type { SubmitPlan } from "@/lib/submit/plan";
import { currentScreen } from "@/lib/web/screen";
import { submit } from "./actions";
import { addAddress, newIndexNowKey } from "./engine-actions";
import { canSubmit } from "./submit-controls";

const EVERYTHING = {
  title: "Submit everything again?",
  message:
    "Every URL, sitemap and feed goes to the engines, changed or not. That uses up quotas, and engines may slow down a site that does it often.",
  label: "Submit Everything",
};

const NEW_KEY = {
  title: "Make a new IndexNow key?",
  message: "Do this only if IndexNow keeps refusing a key file that opens correctly. The new file must reach the site.",
  label: "Make a New Key",
};

function AddForm({ kind, siteId }: { kind: EngineKind; siteId: number }): ReactNode {
  const field = ENGINES[kind].addressField;
  if (!field) return null;
  const { noun, prompt, description } = field;
  return (
    <>
      <h3>{prompt}</h3>
      <Form action={addAddress} values={{ siteId, kind }} label={`New ${noun}`} submit={`Add ${noun}`} reset>
        <TextField name="address" label="URL" inputMode="url" description={description} />
        <CheckboxField name="allowPrivate" label="Private address">
          Allow a private address
        </CheckboxField>
      </Form>
    </>
  );
}

export function AdvancedEngines({ siteId, plan }: { siteId: number; plan: SubmitPlan }): ReactNode {
  const administrator = can(currentScreen().user, "engines.edit");
  if (!administrator && !canSubmit(plan)) return null;
  return (
    <Fold
      name="advanced"
      title="Advanced"
      hint={administrator && "Your own WebSub hubs and ping URLs, and starting over"}
    >
      <Toolbar>
        {canSubmit(plan) && (
          <ActionButton action={submit} values={{ siteId, everything: true }} confirm={EVERYTHING}>
            Submit Everything Again
          </ActionButton>
        )}
        {administrator && plan.engines.some(({ kind }) => ENGINES[kind].needsKeyFile) && (
          <ActionButton action={newIndexNowKey} values={{ siteId }} confirm={NEW_KEY}>
            Make a New IndexNow Key
          </ActionButton>
        )}
      </Toolbar>
      {administrator && ENGINE_KINDS.map((kind) => <AddForm key={kind} kind={kind} siteId={siteId} />)}
    </Fold>
  );
}
