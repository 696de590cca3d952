import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { jobOf } from "@/lib/redirects/checks";
import { describeSource } from "@/lib/redirects/sources";
import type { MigrationCheck } from "@/lib/store/redirects/checks";
import { countOldUrls } from "@/lib/store/redirects/old-urls";
import { deleteMigrationCheck } from "./actions";

const DELETION = {
  title: "Delete this check?",
  message: "Its results and the redirects that were accepted in it are lost.",
  label: "Delete",
};

const COLUMNS: Column<MigrationCheck>[] = [
  {
    key: "source",
    label: "Old URLs from",
    cell: ({ id, siteId, source }) => (
      <Link href={sitePath(siteId, `/migration/${id}`)}>
        <Path path={describeSource(source)} />
      </Link>
    ),
  },
  { key: "urls", label: "URLs", numeric: true, cell: ({ id }) => formatCount(countOldUrls(id)) },
  {
    key: "lost",
    label: "Lost",
    numeric: true,
    cell: ({ id, siteId }) => (
      <Link href={sitePath(siteId, `/migration/${id}`, { status: "lost" })}>
        {formatCount(countOldUrls(id, { status: "lost" }))}
      </Link>
    ),
  },
  {
    key: "finished",
    label: "Finished",
    cell: (check) => <Time at={check.finishedAt} fallback={jobOf(check) ? "Running" : "Stopped"} />,
  },
];

export function CheckList({ checks, mayDelete }: { checks: MigrationCheck[]; mayDelete: boolean }): ReactNode {
  return (
    <ListTable
      label="Migration checks"
      columns={COLUMNS}
      rows={checks}
      rowId={({ id }) => id}
      rowActions={({ id, siteId }) =>
        mayDelete && (
          <ActionButton
            look="link"
            danger
            action={deleteMigrationCheck}
            values={{ siteId, checkId: id }}
            confirm={DELETION}
          >
            Delete
          </ActionButton>
        )
      }
      empty="No migration check has been run yet."
    />
  );
}
