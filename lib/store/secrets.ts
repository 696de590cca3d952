import { sql } from "./database/sql";

const ofSite = (table: string): string => `${table} JOIN Site ON Site.id = siteId`;

/** Every place that holds a value sealed with secret.key. `list` gives `id`, `sealed`, `siteId` and `name`. */
const PLACES = {
  access: {
    list: "SELECT id, access AS sealed, id AS siteId, name FROM Site",
    set: "UPDATE Site SET access = @sealed WHERE id = @id",
  },
  delivery: {
    list: `SELECT siteId AS id, secret AS sealed, siteId, name FROM ${ofSite("Delivery")}`,
    set: "UPDATE Delivery SET secret = @sealed WHERE siteId = @id",
  },
  schedule: {
    list: `SELECT siteId AS id, secrets AS sealed, siteId, name FROM ${ofSite("Schedule")}`,
    set: "UPDATE Schedule SET secrets = @sealed WHERE siteId = @id",
  },
  wordpress: {
    list: `SELECT siteId AS id, secret AS sealed, siteId, name FROM ${ofSite("WordPressPairing")}`,
    set: "UPDATE WordPressPairing SET secret = @sealed WHERE siteId = @id",
  },
  engine: {
    list: `SELECT Engine.id, secretAddress AS sealed, siteId, name FROM ${ofSite("Engine")}`,
    // What is left of the address has its key hidden, and must not be called.
    set: "UPDATE Engine SET secretAddress = @sealed, enabled = enabled AND @sealed IS NOT NULL WHERE id = @id",
  },
  "report-link": {
    list: `SELECT siteId AS id, secret AS sealed, siteId, name FROM ${ofSite("ReportLink")}`,
    set: "UPDATE ReportLink SET secret = @sealed WHERE siteId = @id",
  },
  account: {
    list: "SELECT id, secret AS sealed, NULL AS siteId, name FROM Credential",
    set: "UPDATE Credential SET secret = @sealed WHERE id = @id",
  },
  mail: {
    list: `SELECT key AS id, value ->> 'sealedPassword' AS sealed, NULL AS siteId, value ->> 'host' AS name
      FROM Setting WHERE key = 'mail'`,
    set: "UPDATE Setting SET value = json_set(value, '$.sealedPassword', coalesce(@sealed, '')) WHERE key = @id",
  },
  proxy: {
    list: "SELECT key AS id, value ->> '$' AS sealed, NULL AS siteId, '' AS name FROM Setting WHERE key = 'outbound-proxy'",
    set: "UPDATE Setting SET value = json_quote(coalesce(@sealed, '')) WHERE key = @id",
  },
  twoFactor: {
    list: "SELECT userId AS id, secret AS sealed, NULL AS siteId, email AS name FROM TwoFactor JOIN User ON User.id = userId",
    set: "UPDATE TwoFactor SET secret = @sealed WHERE userId = @id",
    clear: "DELETE FROM TwoFactor WHERE userId = @id",
  },
};

export interface StoredSecret {
  place: keyof typeof PLACES;
  id: number | string;
  sealed: string;
  siteId: number | null;
  /** Of the site, account, server or user that it belongs to. */
  name: string;
}

export function storedSecrets(): StoredSecret[] {
  return Object.entries(PLACES).flatMap(([place, { list }]) =>
    sql<StoredSecret>(`SELECT ? AS place, * FROM (${list}) WHERE sealed <> ''`).all(place),
  );
}

/** Null clears it. Call it inside `write`. */
export function replaceSecret({ place, id }: StoredSecret, sealed: string | null): void {
  const statements: { set: string; clear?: string } = PLACES[place];
  sql((sealed === null && statements.clear) || statements.set).run({ id, sealed });
}
