import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { Link } from "@/components/admin/link";
import { Panel, Toolbar } from "@/components/admin/panel";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { reportLinkPath } from "@/lib/reports/links";
import { appAddress, configuredAddress } from "@/lib/settings/app-settings";
import { linkOfSite, sitesWithLinks } from "@/lib/store/reports/links";
import { makeReportLink, removeReportLink } from "./actions";

const REVOCATION = {
  title: "Revoke the link?",
  message: "It stops working at once, for everybody who has it. You can make a new one.",
  label: "Revoke",
};

function RevokeButton({ siteId }: { siteId: number }): ReactNode {
  return (
    <ActionButton danger action={removeReportLink} values={{ siteId }} confirm={REVOCATION}>
      Revoke Link
    </ActionButton>
  );
}

function LinkControls({ siteId, user }: { siteId: number; user: User }): ReactNode {
  const path = reportLinkPath(siteId);
  if (!path) {
    return (
      <>
        <p>Lets a client read this site's reports without signing in.</p>
        <ActionButton action={makeReportLink} values={{ siteId }}>
          Create Link
        </ActionButton>
      </>
    );
  }
  return (
    <>
      <p>Anybody who has it can read this site's reports, and nothing else.</p>
      <CodeBlock label="read-only link">{appAddress() + path}</CodeBlock>
      {!configuredAddress() && (
        <p>
          It may open only on this computer until{" "}
          {can(user, "settings.manage") ? (
            <Link href="/settings">the public URL is set</Link>
          ) : (
            "an administrator sets the public URL"
          )}
          .
        </p>
      )}
      <Toolbar>
        <a href={path} data-look="button" target="_blank" rel="noreferrer">
          Open
        </a>
        <RevokeButton siteId={siteId} />
      </Toolbar>
    </>
  );
}

export function LinkPanel({ siteId, user }: { siteId: number; user: User }): ReactNode {
  return (
    <Panel title="Read-only link">
      {can(user, "site.settings") ? (
        <LinkControls siteId={siteId} user={user} />
      ) : (
        <p>
          {linkOfSite(siteId)
            ? "This site's reports are shared by a link. An editor can give it to you."
            : "There is none."}
        </p>
      )}
    </Panel>
  );
}

/** For the review of a restored backup. */
export function RestoredLinks(): ReactNode {
  const sites = sitesWithLinks();
  if (sites.length === 0) return null;
  return (
    <>
      <h2>Read-only links to client reports</h2>
      <p>None works while Mapwright is paused. Revoke any that should not work afterwards.</p>
      <table aria-label="Read-only links">
        <tbody>
          {sites.map(({ id, name }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              <td>
                <RevokeButton siteId={id} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
