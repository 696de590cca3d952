import * as z from "zod";
import type { NamedProblem } from "../base/errors";
import type { Delivery as DeliveryRow } from "../generated/prisma/client";
import { getSite, type Site } from "../sites/site";
import { toColumn } from "../store/database/columns";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { deliveryMethod, type Method } from "./method";
import { type Verification, verification } from "./verification";

const conflictList = z.array(z.object({ name: z.string(), agreed: z.boolean() }));
const storedProblem = z.object({
  kind: z.string(),
  message: z.string(),
  remedy: z.string(),
  retry: z.boolean().optional(),
});

/** It holds a sealed secret, so it never goes to a browser whole. */
export interface Delivery extends Omit<DeliveryRow, "method" | "conflicts" | "problem" | "verification"> {
  method: Method;
  conflicts: z.infer<typeof conflictList>;
  problem: NamedProblem | null;
  verification: Verification | null;
}

/** The state of a delivery to a place where nothing has been written or seen. */
export const UNTRIED = {
  conflicts: [],
  deliveredVersion: null,
  deliveredAt: null,
  problem: null,
  verification: null,
  verifiedVersion: null,
} satisfies Partial<Delivery>;

export function getDelivery(site: Site): Delivery {
  const row = sql<DeliveryRow>("SELECT * FROM Delivery WHERE siteId = ?").get(site.id);
  if (!row) {
    // A site that the command line added has its files addressed on its own host.
    const method: Method = { kind: "served", onSiteHost: site.settings.files.baseUrl === "" };
    return { ...UNTRIED, siteId: site.id, method, secret: null, allowPrivate: false, hostKey: null };
  }
  return {
    ...row,
    allowPrivate: Boolean(row.allowPrivate),
    method: deliveryMethod.parse(JSON.parse(row.method)),
    conflicts: conflictList.parse(JSON.parse(row.conflicts)),
    problem: row.problem === null ? null : storedProblem.parse(JSON.parse(row.problem)),
    verification: row.verification === null ? null : verification.parse(JSON.parse(row.verification)),
  };
}

export function updateDelivery(siteId: number, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  return write(() => {
    const current = getDelivery(getSite(siteId));
    const next = { ...current, ...change(current) };
    const columns = Object.keys(next);
    sql(
      `INSERT INTO Delivery (${columns.join(", ")}) VALUES (${columns.map(() => "?").join(", ")})
       ON CONFLICT (siteId) DO UPDATE SET ${columns.map((name) => `${name} = excluded.${name}`).join(", ")}`,
    ).run(...Object.values(next).map(toColumn));
  });
}

/** Stores the outcome of work on `started`, unless an editor has chosen another method meanwhile. */
export function recordOutcome(started: Delivery, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  const method = JSON.stringify(started.method);
  return updateDelivery(started.siteId, (current) =>
    JSON.stringify(current.method) === method ? change(current) : {},
  );
}

/** For when the files' public address changes: what was seen at the old one says nothing of the new. */
export function forgetVerification(siteId: number): Promise<void> {
  return updateDelivery(siteId, () => ({ verification: null, verifiedVersion: null }));
}
