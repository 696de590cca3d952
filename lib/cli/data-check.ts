import { AppError } from "../base/errors";
import { dataFolder } from "../base/folders";
import { checkSecretKey } from "../settings/secrets-recovery";
import { databaseFile } from "../store/database/connection";
import { checkWholeDatabase, databaseExists, isKnownDamaged, isQuickToCheck } from "../store/database/damage";

/** For the commands that must not take a mistyped folder for a new installation. */
export function requireDatabase(): void {
  if (databaseExists(databaseFile())) return;
  const message = `There is no Mapwright database in ${dataFolder()}.`;
  throw new AppError("no-data", { message, remedy: "Name the data folder with --data." });
}

/**
 * What a command does before it uses the data folder. A large database is read through only if `whole` is set or it is
 * known to be damaged; otherwise the command fails if and when it meets a damaged page.
 */
export function checkData({ whole = false } = {}): void {
  const file = databaseFile();
  if (!databaseExists(file)) return;
  if (whole || isQuickToCheck(file) || isKnownDamaged()) checkWholeDatabase(file);
  checkSecretKey();
}
