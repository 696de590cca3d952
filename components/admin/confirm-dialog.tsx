"use client";

import { AlertDialog } from "@base-ui/react/alert-dialog";
import type { ReactNode } from "react";
import styles from "./confirm-dialog.module.css";

/** Asked only when there is no way back, or a cost that the user may not know of. */
export interface Confirmation {
  title: string;
  message: string;
  /** The button that goes ahead: "Delete Site". */
  label: string;
}

interface ConfirmDialogProps extends Confirmation {
  open: boolean;
  danger?: boolean;
  onClose(): void;
  onConfirm(): void;
}

export function ConfirmDialog({
  title,
  message,
  label,
  open,
  danger,
  onClose,
  onConfirm,
}: ConfirmDialogProps): ReactNode {
  return (
    <AlertDialog.Root open={open} onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Backdrop className={styles.backdrop} />
        <AlertDialog.Popup className={styles.dialog}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          {/* A long list scrolls, which a keyboard must be able to do. */}
          <AlertDialog.Description tabIndex={message.includes("\n") ? 0 : undefined}>{message}</AlertDialog.Description>
          <div className={styles.buttons}>
            <AlertDialog.Close>Cancel</AlertDialog.Close>
            <AlertDialog.Close data-look="primary" data-danger={danger || undefined} onClick={onConfirm}>
              {label}
            </AlertDialog.Close>
          </div>
        </AlertDialog.Popup>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
