import type { ReactNode } from "react";
import styles from "./card.module.css";
import { FlashRegion } from "./flash";
import { Icon } from "./icon";

/** A screen without the frame: signing in, and errors. */
export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className={styles.page}>
      <title>{`${title} ‹ Mapwright`}</title>
      <p className={styles.brand}>
        <Icon name="logo" size={56} />
        Mapwright
      </p>
      <div className={styles.card}>
        <h1>{title}</h1>
        <FlashRegion />
        {children}
      </div>
    </main>
  );
}
