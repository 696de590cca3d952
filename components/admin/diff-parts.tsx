import type { ReactNode } from "react";
import type { DiffPart } from "@/lib/pages/history/diff";
import styles from "./diff-parts.module.css";

const TAGS = { same: "span", removed: "del", added: "ins" } as const;

export function DiffParts({ parts }: { parts: DiffPart[] }): ReactNode {
  return parts.map(({ kind, text }, place) => {
    const Tag = TAGS[kind];
    return (
      <Tag key={place} className={styles[kind]}>
        {text}
      </Tag>
    );
  });
}
