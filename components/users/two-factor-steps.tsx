"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { ChoiceField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import type { TwoFactorSetup } from "@/lib/auth/two-factor";
import type { Href } from "@/lib/web/href";
import { CodeField } from "./code-field";
import styles from "./two-factor.module.css";
import { changeTwoFactor, confirmTwoFactor, type TwoFactorStep } from "./two-factor-actions";

const CHANGES = [
  { value: "renew", label: "Make new recovery codes" },
  { value: "set-up", label: "Move to another phone or app" },
  { value: "turn-off", label: "Turn off two-factor sign-in" },
];

/** The form that had the focus is gone, so the next step takes it. */
const takeFocus = (heading: HTMLElement | null): void => heading?.focus();

function StepHeading({ children }: { children: string }): ReactNode {
  return (
    <h2 ref={takeFocus} tabIndex={-1}>
      {children}
    </h2>
  );
}

function ScanStep({ setup, onStep }: { setup: TwoFactorSetup; onStep(step?: TwoFactorStep): void }): ReactNode {
  const cancel = <Button onClick={() => onStep()}>Cancel</Button>;
  return (
    <>
      <StepHeading>Scan this with your authenticator app</StepHeading>
      <img src={setup.qrCode} alt="QR code of the key below" width={220} height={220} className={styles.qrCode} />
      <p>Or type this key into the app:</p>
      <CodeBlock label="the key">{setup.key.replace(/.{4}\B/g, "$& ")}</CodeBlock>
      <Form
        action={confirmTwoFactor}
        values={{ ticket: setup.ticket }}
        submit="Turn On"
        buttons={cancel}
        onDone={onStep}
        stacked
      >
        <CodeField description="The six digits that the app now shows." inputMode="numeric" />
      </Form>
    </>
  );
}

function RecoveryCodes({ codes, next }: { codes: string[]; next: Href }): ReactNode {
  const text = codes.join("\n");
  return (
    <>
      <StepHeading>Save your recovery codes</StepHeading>
      <p>Each signs you in once without your phone. They are not shown again.</p>
      <CodeBlock label="the recovery codes">{text}</CodeBlock>
      <Toolbar>
        <a
          data-look="button"
          download="mapwright-recovery-codes.txt"
          href={`data:text/plain,${encodeURIComponent(text)}`}
        >
          Download
        </a>
        <Link look="primary" href={next}>
          I Have Saved Them
        </Link>
      </Toolbar>
    </>
  );
}

interface TwoFactorStepsProps {
  on: boolean;
  required: boolean;
  /** Where to go once the recovery codes are saved. */
  next: Href;
  /** How things stand, above the first step. */
  children: ReactNode;
}

/** The password, then the QR code, then the recovery codes. Neither of the last two can be fetched again. */
export function TwoFactorSteps({ on, required, next, children }: TwoFactorStepsProps): ReactNode {
  const [step, setStep] = useState<TwoFactorStep>();
  const changes = CHANGES.filter(({ value }) => !required || value !== "turn-off");
  return (
    <div className={styles.steps}>
      {step && "setup" in step && <ScanStep setup={step.setup} onStep={setStep} />}
      {step && "recoveryCodes" in step && <RecoveryCodes codes={step.recoveryCodes} next={next} />}
      {!step && (
        <>
          {children}
          <Form action={changeTwoFactor} submit={on ? "Continue" : "Set Up"} onDone={setStep} stacked>
            {on && <ChoiceField name="change" label="What to do" defaultValue="renew" options={changes} />}
            <TextField name="current" label="Current password" type="password" autoComplete="current-password" />
          </Form>
        </>
      )}
    </div>
  );
}
