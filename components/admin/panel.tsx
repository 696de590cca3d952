import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/words";
import type { Tone } from "@/lib/web/action";
import type { Href } from "@/lib/web/href";
import { Link } from "./link";
import styles from "./panel.module.css";

interface PanelProps {
  title: ReactNode;
  /** At the right of the title: a badge, a link or a button. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, children }: PanelProps): ReactNode {
  return (
    <section className={styles.panel}>
      <div className={styles.header}>
        <h2>{title}</h2>
        {aside}
      </div>
      {children && <div className={styles.body}>{children}</div>}
    </section>
  );
}

/** Equal columns that stack when there is no room; or, with `sidebar`, a narrow first or last one. */
export function Columns({ sidebar, children }: { sidebar?: "left" | "right"; children: ReactNode }): ReactNode {
  return (
    <div className={styles.columns} data-sidebar={sidebar}>
      {children}
    </div>
  );
}

/** Buttons or other controls side by side. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.toolbar}>{children}</div>;
}

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

/** Labels and values. A value that is null, undefined or false is left out. */
export function Facts({ items }: { items: Record<string, ReactNode> }): ReactNode {
  const shown = Object.entries(items).filter(([, value]) => value !== null && value !== undefined && value !== false);
  return (
    <dl className={styles.facts}>
      {shown.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Large numbers, each linked to the list behind it. */
export function Figures({ items }: { items: { label: string; value: number | string; href?: Href }[] }): ReactNode {
  return (
    <ul className={styles.figures}>
      {items.map(({ label, value, href }) => {
        const figure = (
          <>
            <strong>{typeof value === "number" ? formatCount(value) : value}</strong> {label}
          </>
        );
        return <li key={label}>{href ? <Link href={href}>{figure}</Link> : figure}</li>;
      })}
    </ul>
  );
}

/** Says why there is nothing to show; its children offer the next step. */
export function EmptyState({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.empty}>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Tabs({
  label,
  items,
}: {
  label: string;
  items: { label: string; href: Href; current: boolean }[];
}): ReactNode {
  return (
    <nav className={styles.tabs} aria-label={label}>
      {items.map((item) => (
        <Link key={item.href} href={item.href} aria-current={item.current ? "page" : undefined}>
          {item.label}
        </Link>
      ))}
    </nav>
  );
}
