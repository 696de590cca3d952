import { AppError } from "../../base/errors";

export interface Row {
  /** The line or row in the file, counted from 1. */
  number: number;
  cells: string[];
}

/** A table from any kind of file. A plain list has one column. */
export interface Sheet {
  /** What comes before a row's number where the editor is told of it: "Line", or "Sheet2, row". */
  place: string;
  rows: Row[];
}

export function unreadable(message: string, remedy: string, cause?: unknown): AppError {
  return new AppError("unreadable-list", { message, remedy, field: "file" }, { cause });
}

/** What the column of addresses is called, from the surest name to the vaguest. */
export const ADDRESS_HEADINGS = [
  /^(?:url|address|loc|adresse|indirizzo|dirección|адрес)(?:e?s)?$/i,
  /^(?:(?:page|full|web)[ _-]?(?:url|address)|uri|(?:perma)?link|path|page|top page|ссылка)s?$/i,
];
