import { packLines, unpackLines } from "../../changes/text";
import { db } from "../database/prisma";

export type ImportPurpose = "add" | "exclude";

/** A line of an imported list that was not taken. */
export interface RefusedLine {
  /** "Line 7". */
  place: string;
  text: string;
  /** Why, as a sentence. */
  refusal: string;
}

export interface ImportPreview {
  /** The file's name, or empty for pasted text. */
  name: string;
  taken: number;
  unknown: number;
  refused: number;
  firstTaken: string[];
  firstRefused: RefusedLine[];
}

/** A pasted or uploaded list of URLs, stored between its preview and its use. */
export interface UrlImport extends ImportPreview {
  id: number;
  purpose: ImportPurpose;
  applied: boolean;
}

interface NewImport {
  purpose: ImportPurpose;
  preview: ImportPreview;
  taken: string[];
  refused: RefusedLine[];
}

export async function createImport(siteId: number, { purpose, preview, taken, refused }: NewImport): Promise<number> {
  const data = {
    siteId,
    createdAt: Date.now(),
    purpose,
    preview: JSON.stringify(preview),
    taken: new Uint8Array(packLines(taken)),
    refused: new Uint8Array(packLines(refused.map((line) => JSON.stringify(line)))),
  };
  return (await db().urlImport.create({ data, select: { id: true } })).id;
}

export async function findImport(siteId: number, id: number): Promise<UrlImport | undefined> {
  const select = { purpose: true, preview: true, applied: true };
  const row = await db().urlImport.findUnique({ where: { id, siteId }, select });
  if (!row) return undefined;
  return {
    ...(JSON.parse(row.preview) as ImportPreview),
    id,
    purpose: row.purpose as ImportPurpose,
    applied: row.applied,
  };
}

function linesOf(packed: Uint8Array): string[] {
  return unpackLines(packed).filter((line) => line !== "");
}

export async function findTakenPaths(siteId: number, id: number): Promise<string[] | undefined> {
  const row = await db().urlImport.findUnique({ where: { id, siteId }, select: { taken: true } });
  return row ? linesOf(row.taken) : undefined;
}

function* parseRefusals(lines: string[]): Generator<RefusedLine> {
  for (const line of lines) yield JSON.parse(line) as RefusedLine;
}

/** Each is parsed as it is read, since there may be a million. */
export async function findRefusals(siteId: number, id: number): Promise<Iterable<RefusedLine> | undefined> {
  const row = await db().urlImport.findUnique({ where: { id, siteId }, select: { refused: true } });
  return row ? parseRefusals(linesOf(row.refused)) : undefined;
}

/** False if it was marked so already, as by a double click. */
export async function markApplied(id: number, applied: boolean): Promise<boolean> {
  const { count } = await db().urlImport.updateMany({ where: { id, applied: !applied }, data: { applied } });
  return count > 0;
}

export async function deleteImportsBefore(time: number): Promise<void> {
  await db().urlImport.deleteMany({ where: { createdAt: { lt: time } } });
}
