import { setTimeout } from "node:timers/promises";
import { type ReactNode, Suspense } from "react";
import styles from "./panel.module.css";

const PAUSE_MS = 10;

/** SQLite's reads block, so without this pause React would wait for them before it sent the rest of the screen. */
async function AfterFirstFlush({ children }: { children: ReactNode }): Promise<ReactNode> {
  await setTimeout(PAUSE_MS);
  return children;
}

/**
 * A slow part of a screen, sent after the rest. The status code has gone out by then, so whatever can refuse the
 * request or find nothing belongs in the page itself.
 */
export function Deferred({ children }: { children: ReactNode }): ReactNode {
  const fallback = (
    <p className={styles.loading} data-loading>
      Loading…
    </p>
  );
  return (
    <Suspense fallback={fallback}>
      <AfterFirstFlush>{children}</AfterFirstFlush>
    </Suspense>
  );
}
