// The backups that Mapwright makes by itself, in the data folder. Each gets its name only once it has been checked.
import fs from "node:fs";
import { dataFolder } from "../../base/folders";

const KINDS = {
  daily: { name: /^daily-[\d-]+\.backup$/, kept: 5 },
  migration: { name: /^before-\d+_\w+\.db$/, kept: 3 },
  "reset-key": { name: /^before-reset-key-\d+\.db$/, kept: 3 },
};

export type BackupKind = keyof typeof KINDS;

export interface KeptBackup {
  kind: BackupKind;
  file: string;
  madeAt: number;
  bytes: number;
}

/** Newest first. Those dated by a clock that ran ahead come last, so that they push out no later one. */
export function keptBackups(): KeptBackup[] {
  const names = fs.existsSync(dataFolder("backups")) ? fs.readdirSync(dataFolder("backups")) : [];
  const isAhead = ({ madeAt }: KeptBackup): number => Number(Math.floor(madeAt) > Date.now());
  return names
    .flatMap((name) => {
      const kind = (Object.keys(KINDS) as BackupKind[]).find((known) => KINDS[known].name.test(name));
      const file = dataFolder("backups", name);
      const stats = fs.statSync(/*turbopackIgnore: true*/ file, { throwIfNoEntry: false });
      return kind && stats ? [{ kind, file, madeAt: stats.mtimeMs, bytes: stats.size }] : [];
    })
    .sort((a, b) => isAhead(a) - isAhead(b) || b.madeAt - a.madeAt);
}

/** The newest that works as it is. A plain copy of the database has no key, and needs the one of its own time. */
export function backupToRestore(): KeptBackup | undefined {
  const backups = keptBackups();
  const keyReset = backups.find(({ kind }) => kind === "reset-key")?.madeAt ?? 0;
  return backups.find(({ kind, madeAt }) => kind === "daily" || madeAt > keyReset) ?? backups[0];
}

/** Call it only once a new backup of this kind is in place. */
export function removeOldBackups(kind: BackupKind): void {
  const old = keptBackups().filter((backup) => backup.kind === kind);
  for (const { file } of old.slice(KINDS[kind].kept)) fs.rmSync(file, { force: true });
}
