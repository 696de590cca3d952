import type { User } from "../../lib/auth/access";
import { undoActivity } from "../../lib/web/undo";

const ADMINISTRATOR: User = { id: "undoer", name: "Undoer", email: "", role: "administrator", timeZone: "UTC" };

/** Presses the Undo that an edit offered. */
export function undo({ undoId }: { undoId?: number }) {
  return undoActivity(undoId ?? 0, ADMINISTRATOR);
}
