"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import styles from "./fold.module.css";

interface FoldProps {
  /** A link with `?open=NAME` opens it and scrolls to it. A fragment would be lost on the way through signing in. */
  name: string;
  title: string;
  /** What is inside, in a few words. */
  hint?: ReactNode;
  startOpen?: boolean;
  children: ReactNode;
}

/** A folded section of a screen. It stays as the user left it when the screen's data loads again. */
export function Fold({ name, title, hint, startOpen, children }: FoldProps): ReactNode {
  const [openedAtFirst] = useState(startOpen);
  const linked = useSearchParams().get("open") === name;
  const summary = useRef<HTMLElement>(null);
  useEffect(() => {
    // Somebody may have begun to work in it before the script loaded.
    if (!linked || summary.current?.parentElement?.contains(document.activeElement)) return;
    summary.current?.scrollIntoView();
    summary.current?.focus();
  }, [linked]);
  return (
    <details className={styles.fold} open={linked || openedAtFirst} aria-label={title} suppressHydrationWarning>
      <summary ref={summary}>
        <strong>{title}</strong> {hint && <small>{hint}</small>}
      </summary>
      <div className={styles.body}>{children}</div>
    </details>
  );
}

/** The fields or buttons of a form that few people need. */
export function Advanced({ open, children }: { open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className={styles.advanced} open={open}>
      <summary>Advanced</summary>
      {children}
    </details>
  );
}
