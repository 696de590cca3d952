"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/admin/action-button";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import type { Action } from "@/lib/web/action";
import { CodeField } from "./code-field";

/** When a code is asked for, the first two fields are only hidden, and are sent again with it. */
export function SignInForm({ action, next }: { action: Action<{ codeNeeded: true }>; next: string }): ReactNode {
  const [codeNeeded, setCodeNeeded] = useState(false);
  const back = codeNeeded && <Button onClick={() => setCodeNeeded(false)}>Back</Button>;
  return (
    <Form
      action={action}
      values={{ next }}
      submit="Sign In"
      buttons={back}
      onDone={(answer) => answer && setCodeNeeded(true)}
      stacked
    >
      <div hidden={codeNeeded}>
        <TextField name="email" label="E-mail address" type="email" autoComplete="username" />
        <TextField name="password" label="Password" type="password" autoComplete="current-password" />
      </div>
      {codeNeeded && <CodeField autoFocus />}
    </Form>
  );
}
