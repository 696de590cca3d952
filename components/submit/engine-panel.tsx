import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { describeProblem } from "@/lib/base/errors";

import { sitePath } from "@/lib/base/paths";

import {
  allowsMany,
  ENGINES,
  type EngineKind,
  isService,
  NO_SETUP_KINDS,
  needsAccount,
  shortLabel,
} from "@/lib/submit/engines/kinds";

import type { EngineGroup, EngineView } from "@/lib/submit/engines/overview";
import { addAddress, newIndexNowKey, remove, switchOnOrOff, testEngine, turnOn } from "./engine-actions";
import styles from "./submit.module.css";

interface Viewer {
  siteId: number;
  editor: boolean;
  administrator: boolean;
}

const NEW_KEY = {
  title: "Make a new IndexNow key?",
  message: "Do this only if IndexNow keeps refusing a key file that opens correctly. The new file must reach the site.",
  label: "Make a New Key",
};

function Controls({ engine, viewer }: { engine: EngineView; viewer: Viewer }): ReactNode {
  const { siteId, administrator } = viewer;
  const { kind, name, enabled } = engine;
  const values = { siteId, engineId: engine.id };
  const removal = {
    title: `Remove ${name}?`,
    message: "Whatever is still queued for it is dropped. Its receipts stay.",
    label: "Remove",
  };
  return (
    <Toolbar>
      {enabled && (
        <ActionButton action={testEngine} values={values}>
          Test Connection
        </ActionButton>
      )}
      <ActionButton action={switchOnOrOff} values={{ ...values, on: !enabled }}>
        {enabled ? "Turn Off" : "Turn On"}
      </ActionButton>
      {administrator && needsAccount(kind) && (
        <Link href={sitePath(siteId, `/engines/${kind}`)}>Change account or site</Link>
      )}
      {administrator && ENGINES[kind].needsKeyFile && (
        <ActionButton look="link" action={newIndexNowKey} values={{ siteId }} confirm={NEW_KEY}>
          Make a new key
        </ActionButton>
      )}
      {administrator && !engine.standIn && (
        <ActionButton look="link" danger action={remove} values={values} confirm={removal}>
          Remove
        </ActionButton>
      )}
    </Toolbar>
  );
}

function EngineDetails({ engine, viewer }: { engine: EngineView; viewer: Viewer }): ReactNode {
  const { blocker, failure } = engine;
  const tone = blocker?.kind === "unavailable" ? "info" : !blocker && failure?.refused ? "error" : "warning";
  const problem = engine.enabled ? (blocker ?? failure) : null;
  return (
    <section className={styles.engine} aria-label={engine.name}>
      {problem && <Notice tone={tone} problem={problem} />}
      <Facts
        items={{
          "Stand-in": engine.standIn && "An imitation on this computer. No real engine hears anything.",
          Address: engine.address,
          State: allowsMany(engine.kind) && (engine.enabled ? "On" : "Off"),
          Account: engine.account,
          "Site in that account": engine.property,
          "Last received": <Time at={engine.acceptedAt} fallback="Never" />,
        }}
      />
      {viewer.editor && <Controls engine={engine} viewer={viewer} />}
    </section>
  );
}

function AddressForm({ kind, siteId }: { kind: EngineKind; siteId: number }): ReactNode {
  const field = ENGINES[kind].addressField;
  if (!field) return null;
  const { noun, prompt, description } = field;
  return (
    <details className={styles.another}>
      <summary>{prompt}</summary>
      <Form action={addAddress} values={{ siteId, kind }} label={`New ${noun}`} submit={`Add ${noun}`} stacked reset>
        <TextField name="address" label="Address" inputMode="url" description={description} />
        <CheckboxField name="allowPrivate" label="Network">
          Allow a private address
        </CheckboxField>
      </Form>
    </details>
  );
}

function FirstStep({ offer: { kind, unavailable }, viewer }: { offer: EngineGroup; viewer: Viewer }): ReactNode {
  const { siteId, editor, administrator } = viewer;
  if (unavailable) return <small>{describeProblem(unavailable)}</small>;
  if (!administrator && !NO_SETUP_KINDS.includes(kind)) return <small>An administrator can set this up.</small>;
  if (!isService(kind) || !editor) return null;
  return (
    <Toolbar>
      {needsAccount(kind) ? (
        <Link look="button" href={sitePath(siteId, `/engines/${kind}`)}>
          Set Up {ENGINES[kind].label}
        </Link>
      ) : (
        <>
          <ActionButton look="primary" action={turnOn} values={{ siteId, kinds: [kind] }}>
            Turn On {shortLabel(kind)}
          </ActionButton>
          <small>No account is needed.</small>
        </>
      )}
    </Toolbar>
  );
}

function StateBadge({ offer: { engines, unavailable } }: { offer: EngineGroup }): ReactNode {
  const on = engines.filter(({ enabled, blocker }) => enabled && blocker?.kind !== "unavailable");
  if (on.some(({ blocker, failure }) => blocker || failure?.refused))
    return <Badge tone="warning">Needs attention</Badge>;
  if (on.length > 0) return <Badge tone="success">{on.every(({ standIn }) => standIn) ? "On (stand-in)" : "On"}</Badge>;
  const barred = engines.length === 0 ? unavailable : engines.some(({ enabled }) => enabled);
  return <Badge>{barred ? "Unavailable" : "Off"}</Badge>;
}

export function EnginePanel({ offer, viewer }: { offer: EngineGroup; viewer: Viewer }): ReactNode {
  const { kind, engines } = offer;
  return (
    <Panel title={ENGINES[kind].label} aside={<StateBadge offer={offer} />}>
      <p>{ENGINES[kind].purpose}</p>
      {engines.length === 0 && <FirstStep offer={offer} viewer={viewer} />}
      {engines.map((engine) => (
        <EngineDetails key={engine.id} engine={engine} viewer={viewer} />
      ))}
      {viewer.administrator && <AddressForm kind={kind} siteId={viewer.siteId} />}
    </Panel>
  );
}
