import type { ReactNode } from "react";
import type { DiffPart } from "@/lib/pages/history/diff";
import styles from "./diff.module.css";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

function Side({ label, parts }: { label: string; parts: DiffPart[] }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd dir="auto">
        {parts.length === 0 && <em>Nothing</em>}
        {parts.map(({ kind, text }, place) => {
          const Tag = TAGS[kind];
          return (
            <Tag key={place} className={styles[kind]}>
              {text}
            </Tag>
          );
        })}
      </dd>
    </div>
  );
}

/** A text before and after a change. With `lines`, each part is whole lines of a file, and the two stand side by side. */
export function Diff({ parts, lines }: { parts: DiffPart[]; lines?: boolean }): ReactNode {
  return (
    <dl className={lines ? styles.lines : styles.words}>
      <Side label="Before" parts={parts.filter(({ kind }) => kind !== "added")} />
      <Side label="After" parts={parts.filter(({ kind }) => kind !== "removed")} />
    </dl>
  );
}
