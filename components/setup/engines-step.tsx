import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ChoiceField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { ENGINES, needsAccount } from "@/lib/submit/engines/kinds";
import { recommendEngines } from "@/lib/submit/engines/recommendation";
import { currentScreen } from "@/lib/web/screen";
import { chooseEngines, skipStep } from "./actions";
import type { StepProps } from "./step-props";

export async function EnginesStep({ site, progress: { live, submitted } }: StepProps): Promise<ReactNode> {
  const mayLink = can(currentScreen().user, "credentials.edit");
  const values = { siteId: site.id };
  const engines = (await recommendEngines(site)).filter(
    ({ kind, advice }) => mayLink || advice === "on" || !needsAccount(kind),
  );
  const unavailable = engines.filter(({ advice }) => advice === "unavailable");
  const options = engines
    .filter((engine) => !unavailable.includes(engine))
    .map(({ kind, advice, reason }) => ({
      value: kind,
      label: ENGINES[kind].label + (advice === "on" ? " (already on)" : ""),
      disabled: advice === "on" || advice === "no-account",
      description: (
        <>
          {reason} {advice === "no-account" && <Link href={sitePath(site.id, `/submit/${kind}`)}>Connect one</Link>}
        </>
      ),
    }));
  const chosen = engines.filter(({ advice }) => advice === "on" || advice === "recommended").map(({ kind }) => kind);
  const skip = (
    <ActionButton look="link" action={skipStep} values={{ ...values, step: "engines" }}>
      Do this later
    </ActionButton>
  );
  const submit = live.state === "done" && chosen.length > 0 ? "Submit" : "Continue";
  return (
    <Form action={chooseEngines} values={values} submit={submit} buttons={options.length > 0 && skip} stacked>
      {submitted.state === "trouble" && <p>{submitted.next?.text}</p>}
      {options.length > 0 && (
        <ChoiceField name="kinds" label="Search engines" options={options} defaultValue={chosen} />
      )}
      {[...new Set(unavailable.map(({ reason }) => reason))].map((reason) => (
        <p key={reason}>{reason}</p>
      ))}
    </Form>
  );
}
