import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Time } from "@/components/admin/time";
import { formatBytes } from "@/lib/base/words";
import type { Restart } from "@/lib/jobs/restarts";
import type { SystemStatus } from "@/lib/status/system";
import type { BackupKind, KeptBackup } from "@/lib/store/database/kept-backups";

type Props = { status: SystemStatus };

const KINDS: Record<BackupKind, string> = {
  daily: "Daily",
  migration: "Before an upgrade",
  "reset-key": "Before a new secret key",
};

const BACKUP_COLUMNS: Column<KeptBackup>[] = [
  { key: "made", label: "Made", cell: ({ madeAt }) => <Time at={madeAt} /> },
  { key: "kind", label: "Kind", cell: ({ kind }) => KINDS[kind] },
  { key: "size", label: "Size", cell: ({ bytes }) => formatBytes(bytes) },
  { key: "file", label: "File", cell: ({ file }) => <code>{file}</code> },
];

export function Backups({ status: { backups, backupFailure } }: Props): ReactNode {
  return (
    <>
      <h2>Backups</h2>
      {backupFailure && <Notice problem={{ message: "The last try failed.", remedy: backupFailure }} />}
      <p>They are on the same disk as the data, so copy them elsewhere too.</p>
      <ListTable
        label="Backups"
        columns={BACKUP_COLUMNS}
        rows={backups}
        rowId={({ file }) => file}
        empty="There is no backup yet. The first is made a minute after Mapwright starts."
      />
    </>
  );
}

const RESTART_COLUMNS: Column<Restart>[] = [
  { key: "at", label: "When", cell: ({ at }) => <Time at={at} /> },
  { key: "name", label: "Process", cell: ({ name }) => name },
  { key: "cause", label: "Why", cell: ({ cause }) => cause },
];

export function Restarts({ status: { restarts } }: Props): ReactNode {
  return (
    <>
      <h2>Restarts</h2>
      <ListTable
        label="Restarts"
        columns={RESTART_COLUMNS}
        rows={restarts}
        rowId={({ at, name }) => `${at} ${name}`}
        empty="Neither the worker nor the dashboard has had to be restarted."
      />
    </>
  );
}
