"use client";

import { type ReactNode, useRef, useState } from "react";
import styles from "./code-block.module.css";

/** Text to paste elsewhere. `label` names it for the Copy button: "robots.txt lines". */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    // Over plain HTTP there is no clipboard API.
    const written = await navigator.clipboard?.writeText(children).then(
      () => true,
      () => false,
    );
    setCopied(written || document.execCommand("copy"));
  }

  return (
    <div className={styles.block}>
      <pre>
        <code ref={code}>{children}</code>
      </pre>
      <button type="button" onClick={copy} onBlur={() => setCopied(false)} aria-live="polite">
        {copied ? "Copied" : "Copy"}
        <span className="visually-hidden"> {label}</span>
      </button>
    </div>
  );
}
