import { sql } from "../database/sql";

/** "own" is a sitemap that the site makes itself. */
export type FileRole = "index" | "sitemap" | "own" | "feed";

/** A sitemap or feed as an engine is told of it. It is sent again whenever its fingerprint changes. */
export interface AnnouncedFile {
  role: FileRole;
  url: string;
  fingerprint: string;
}

export function acceptedFiles(engineId: number): AnnouncedFile[] {
  return sql<AnnouncedFile>("SELECT role, url, fingerprint FROM AcceptedFile WHERE engineId = ?").all(engineId);
}

// Call the writes inside `write`, as they commit with the outbox.

export function saveAcceptedFile(engineId: number, { url, role, fingerprint }: AnnouncedFile): void {
  const save = sql("INSERT OR REPLACE INTO AcceptedFile (engineId, url, role, fingerprint) VALUES (?, ?, ?, ?)");
  save.run(engineId, url, role, fingerprint);
}

export function deleteAcceptedFile(engineId: number, url: string): void {
  sql("DELETE FROM AcceptedFile WHERE engineId = ? AND url = ?").run(engineId, url);
}

/** Makes every file count as changed. The rows stay, so that a file which has gone can still be withdrawn. */
export function clearAcceptedFingerprints(engineId: number): void {
  sql("UPDATE AcceptedFile SET fingerprint = '' WHERE engineId = ?").run(engineId);
}
