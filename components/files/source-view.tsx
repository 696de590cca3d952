import { createElement, type ReactNode } from "react";
import { shorten } from "@/lib/base/words";
import { sourceLines } from "@/lib/publish/versions/contents";
import { highlightLine } from "@/lib/sitemaps/highlight";
import { FILE_KINDS } from "@/lib/sitemaps/kinds";
import type { FileRecord } from "@/lib/store/publish/files";
import styles from "./files.module.css";
import { Pager } from "./pager";

const LINES_PER_PAGE = 200;
/** One line can hold a thousand images. The download has them all. */
const LINE_LENGTH = 5000;

function highlighted(line: string): ReactNode {
  const spans = highlightLine(line).map(({ kind, text }) => createElement("span", { "data-token": kind }, text));
  return createElement("code", null, ...spans);
}

export function SourceView({ file, page }: { file: FileRecord; page: number }): ReactNode {
  const { rows, total } = sourceLines(file, { skip: (page - 1) * LINES_PER_PAGE, take: LINES_PER_PAGE });
  const plain = FILE_KINDS[file.kind].contentType.startsWith("text/plain");
  return (
    <>
      <Pager total={total} take={LINES_PER_PAGE} label="lines" />
      <ol className={styles.source} start={rows[0]?.number} aria-label={`Source of ${file.name}`}>
        {rows.map(({ number, text }) => (
          <li key={number}>{plain ? <code>{text}</code> : highlighted(shorten(text, LINE_LENGTH))}</li>
        ))}
      </ol>
    </>
  );
}
