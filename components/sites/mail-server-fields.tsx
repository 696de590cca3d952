"use client";

import { type ReactNode, useRef } from "react";
import { CheckboxField, TextField } from "@/components/admin/fields";

/** The tick belongs to one host and port, so changing either clears it. */
export function MailServerFields(saved: { host: string; port: number; allowPrivate: boolean }): ReactNode {
  const tick = useRef<HTMLInputElement>(null);
  function clearTick(): void {
    if (tick.current) tick.current.checked = false;
  }
  return (
    <>
      <TextField
        name="host"
        label="Mail server"
        placeholder="smtp.example.com"
        defaultValue={saved.host}
        onChange={clearTick}
        description="Leave it empty to send no e-mail."
      />
      <TextField
        name="port"
        type="number"
        min={1}
        max={65_535}
        label="Port"
        defaultValue={saved.port}
        onChange={clearTick}
      />
      <CheckboxField ref={tick} name="allowPrivate" label="Private address" defaultChecked={saved.allowPrivate}>
        Allow a private address
      </CheckboxField>
    </>
  );
}
