import { ActionButton } from "@/components/admin/action-button";
import { ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { RestoredLinks } from "@/components/report/link-panel";
import { TokenTable } from "@/components/users/token-table";
import { USER_COLUMNS } from "@/components/users/user-columns";
import { REMOVAL } from "@/components/users/user-fields";
import { restoreReview } from "@/lib/auth/restore-review";
import { definePage } from "@/lib/web/page";
import { removeRestoredUser, resume } from "./actions";

const TITLE = "Restored Backup";
const HELP = `A backup brings back the files, users and API tokens of the day on which it was made. Mapwright stays paused
after a restore, so that nothing out of date reaches your sites or the search engines before you have looked.`;

const COLUMNS = USER_COLUMNS.map((column) => ({ ...column, sort: undefined }));

export default definePage({
  permission: "settings.manage",
  async render({ user }) {
    const review = await restoreReview();
    if (!review) {
      return (
        <Screen title={TITLE} help={HELP}>
          <p>Mapwright is not paused after a restore, so there is nothing to review.</p>
        </Screen>
      );
    }
    return (
      <Screen title={TITLE} help={HELP}>
        <p>
          The backup is of{" "}
          <strong>
            <Time at={review.backupAt} />
          </strong>
          . Roles, settings and published files are as they were then.
        </p>
        <h2>Users</h2>
        <p>Remove anybody who has left since.</p>
        <ListTable
          label="Users"
          columns={COLUMNS}
          rows={review.users}
          rowId={({ id }) => id}
          empty="There are no users."
          rowActions={({ id, name }) =>
            id !== user.id && (
              <ActionButton
                danger
                action={removeRestoredUser}
                values={{ userId: id }}
                confirm={{ ...REMOVAL, title: `Remove ${name}?` }}
              >
                Remove
              </ActionButton>
            )
          }
        />
        <h2>API tokens</h2>
        <p>None works while Mapwright is paused. Revoke any that should not work afterwards.</p>
        <TokenTable tokens={review.tokens} empty="There are no API tokens." />
        <RestoredLinks />
        <h2>Resume</h2>
        <p>
          Schedules, deliveries, submissions, hooks and the tokens above will work again, and waiting work will go on.
          If this is a copy of an installation that is still running, leave it paused.
        </p>
        <ActionButton look="primary" action={resume}>
          Resume Mapwright
        </ActionButton>
      </Screen>
    );
  },
});
