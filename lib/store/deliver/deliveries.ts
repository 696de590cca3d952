import * as z from "zod";
import type { Delivery as DeliveryRow } from "../../generated/prisma/client";
import { db } from "../database/prisma";
import { sql } from "../database/sql";
import { type Verification, verification } from "./verification";

export interface DeliveryRecord extends Omit<DeliveryRow, "method" | "conflicts" | "verification"> {
  /** Its fields depend on its kind, and lib/deliver checks them. */
  method: unknown;
  conflicts: { name: string; agreed: boolean }[];
  verification: Verification | null;
}

const conflictList = z.array(z.object({ name: z.string(), agreed: z.boolean() }));

function fromRow(row: DeliveryRow): DeliveryRecord {
  return {
    ...row,
    allowPrivate: Boolean(row.allowPrivate),
    method: JSON.parse(row.method),
    conflicts: conflictList.parse(JSON.parse(row.conflicts)),
    verification: row.verification === null ? null : verification.parse(JSON.parse(row.verification)),
  };
}

function toRow(record: DeliveryRecord): DeliveryRow {
  return {
    ...record,
    method: JSON.stringify(record.method),
    conflicts: JSON.stringify(record.conflicts),
    verification: record.verification && JSON.stringify(record.verification),
  };
}

/** A prepared statement, as every batch of submissions reads it. */
export function findDelivery(siteId: number): DeliveryRecord | undefined {
  const row = sql<DeliveryRow>("SELECT * FROM Delivery WHERE siteId = ?").get(siteId);
  return row && fromRow(row);
}

export function findDeliveries(siteIds: number[]): DeliveryRecord[] {
  const rows = sql<DeliveryRow>("SELECT * FROM Delivery WHERE siteId IN (SELECT value FROM json_each(?))");
  return rows.all(JSON.stringify(siteIds)).map(fromRow);
}

export async function listDeliveries(): Promise<Pick<DeliveryRecord, "siteId" | "method">[]> {
  const rows = await db().delivery.findMany({ select: { siteId: true, method: true }, orderBy: { siteId: "asc" } });
  return rows.map(({ siteId, method }) => ({ siteId, method: JSON.parse(method) }));
}

/** Reads and writes in one transaction, so that an editor and the worker don't undo each other's changes. */
export function saveDeliveryRecord(
  siteId: number,
  next: (current: DeliveryRecord | undefined) => DeliveryRecord,
): Promise<void> {
  return db().$transaction(async (tx) => {
    const current = await tx.delivery.findUnique({ where: { siteId } });
    const row = toRow(next(current ? fromRow(current) : undefined));
    await tx.delivery.upsert({ where: { siteId }, create: row, update: row, select: { siteId: true } });
  });
}
