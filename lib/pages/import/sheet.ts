import { AppError } from "../../base/errors";

export interface Row {
  /** The line or row in the file, counted from 1. */
  number: number;
  cells: string[];
  /** Hidden by hand or by a filter. */
  hidden?: boolean;
}

/** A table from any kind of file. A plain list has one column. */
export interface Sheet {
  /** The prefix of a row's number in messages: "Line", or "Sheet2, row". */
  place: string;
  rows: Row[];
  /** The name of a workbook's sheet that is hidden. */
  hiddenName?: string;
}

export function unreadable(message: string, remedy: string, cause?: unknown): AppError {
  return new AppError("unreadable-list", { message, remedy, field: "file" }, { cause });
}

/** Headings that mark the column of URLs, most specific first. */
export const ADDRESS_HEADINGS = [
  /^(?:url|address|loc|adresse|indirizzo|dirección|адрес)(?:e?s)?$/i,
  /^(?:(?:page|full|web)[ _-]?(?:url|address)|uri|(?:perma)?link|path|page|top page|ссылка)s?$/i,
];
