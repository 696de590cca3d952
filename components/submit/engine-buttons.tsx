import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { ENGINES, type EngineKind, needsAccount, shortLabel } from "@/lib/submit/engines/kinds";
import type { EngineView } from "@/lib/submit/engines/overview";
import { currentScreen } from "@/lib/web/screen";
import { remove, switchOnOrOff, testEngine, turnOn } from "./engine-actions";

interface TurnOnProps {
  siteId: number;
  kind: EngineKind;
  /** Present if it was on before. */
  engine?: EngineView;
}

export function TurnOn({ siteId, kind, engine }: TurnOnProps): ReactNode {
  const { user } = currentScreen();
  if (!can(user, "site.submit")) return null;
  if (engine) {
    const values = { siteId, engineId: engine.id, on: true };
    return (
      <ActionButton action={switchOnOrOff} values={values} aria-label={`Turn On ${engine.name}`}>
        Turn On
      </ActionButton>
    );
  }
  if (!needsAccount(kind)) {
    return (
      <ActionButton action={turnOn} values={{ siteId, kinds: [kind] }} aria-label={`Turn On ${shortLabel(kind)}`}>
        Turn On
      </ActionButton>
    );
  }
  if (!can(user, "credentials.edit")) return <small>An administrator can set it up.</small>;
  return (
    <Link look="button" href={sitePath(siteId, `/submit/${kind}`)} aria-label={`Set Up ${ENGINES[kind].label}`}>
      Set Up
    </Link>
  );
}

export function EngineRowActions({ siteId, engine }: { siteId: number; engine: EngineView }): ReactNode {
  const administrator = can(currentScreen().user, "engines.edit");
  const { kind, name, enabled } = engine;
  const values = { siteId, engineId: engine.id };
  const removal = {
    title: `Remove ${name}?`,
    message: "Whatever still waits for it is dropped. Its submissions stay in the log.",
    label: "Remove",
  };
  return (
    <>
      {enabled && (
        <>
          <ActionButton action={testEngine} values={values}>
            Test Connection
          </ActionButton>
          <ActionButton action={switchOnOrOff} values={{ ...values, on: false }}>
            Turn Off
          </ActionButton>
        </>
      )}
      {administrator && needsAccount(kind) && <Link href={sitePath(siteId, `/submit/${kind}`)}>Change Account</Link>}
      {administrator && !engine.standIn && (
        <ActionButton danger action={remove} values={values} confirm={removal}>
          Remove
        </ActionButton>
      )}
    </>
  );
}
