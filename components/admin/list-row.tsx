"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "./action-button";
import { CloseContext } from "./form";
import styles from "./list-table.module.css";

interface ListRowProps {
  span: number;
  tick: ReactNode;
  primary: ReactNode;
  actions: ReactNode;
  editor: ReactNode;
  children: ReactNode;
}

export function ListRow({ span, tick, primary, actions, editor, children }: ListRowProps): ReactNode {
  const [editing, setEditing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  function close(): void {
    setEditing(false);
    opener.current?.focus();
  }

  return (
    <>
      <tr>
        {tick && <td className={styles.tick}>{tick}</td>}
        <td className={styles.primary}>
          {primary}
          {(actions || editor) && (
            <div className={styles.actions}>
              {editor && (
                <Button ref={opener} aria-expanded={editing} onClick={() => setEditing(!editing)}>
                  Quick Edit
                </Button>
              )}
              {actions}
            </div>
          )}
        </td>
        {children}
      </tr>
      {editing && (
        <tr>
          <td colSpan={span} className={styles.editor}>
            <CloseContext value={close}>{editor}</CloseContext>
          </td>
        </tr>
      )}
    </>
  );
}
