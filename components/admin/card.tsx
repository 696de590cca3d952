import type { ReactNode } from "react";
import styles from "./card.module.css";
import { FlashRegion } from "./flash";
import { Icon } from "./icon";

/** What surrounds a Card. */
export function CardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className={styles.page}>
      <p className={styles.brand}>
        <Icon name="logo" size={56} />
        Mapwright
      </p>
      {children}
    </main>
  );
}

/** A screen without the menu: signing in, and errors. */
export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.card}>
      <title>{`${title} ‹ Mapwright`}</title>
      <h1>{title}</h1>
      <FlashRegion />
      {children}
    </div>
  );
}
