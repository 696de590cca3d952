"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import type { Action, Values } from "@/lib/web/action";
import { type Confirmation, ConfirmDialog } from "./confirm-dialog";
import { useAction, useLoadingProps } from "./use-action";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "link";
  danger?: boolean;
  pending?: boolean;
}

/** While pending it ignores presses but is not disabled, which would take the keyboard's focus away. */
export function Button({ look, danger, pending, onClick, ...props }: ButtonProps): ReactNode {
  const loading = useLoadingProps();
  return (
    <button
      type="button"
      data-look={look}
      data-danger={danger || undefined}
      aria-busy={pending || undefined}
      aria-disabled={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      {...props}
      {...(props.disabled ? {} : loading)}
    />
  );
}

interface ActionButtonProps extends Omit<ButtonProps, "onClick"> {
  action: Action;
  values?: Values;
  confirm?: Confirmation;
}

export function ActionButton({ action, values, confirm, ...props }: ActionButtonProps): ReactNode {
  const { run, pending } = useAction();
  const [asking, setAsking] = useState(false);
  const act = (): void => void run(action, values);
  return (
    <>
      <Button {...props} pending={pending || props.pending} onClick={confirm ? () => setAsking(true) : act} />
      {confirm && (
        <ConfirmDialog
          {...confirm}
          open={asking}
          danger={props.danger}
          onClose={() => setAsking(false)}
          onConfirm={act}
        />
      )}
    </>
  );
}
