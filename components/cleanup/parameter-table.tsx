import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import urlStyles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount, shorten } from "@/lib/base/words";
import { PARAMETER_ROLES } from "@/lib/listing/cleanup";
import { type ParameterRow, parameterTable, ROLE_LABELS, withListedCounts } from "@/lib/pages/cleanup/parameters";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { crawlUrl } from "@/lib/urls/scope";
import { currentScreen } from "@/lib/web/screen";
import styles from "./cleanup.module.css";

function RoleCell({ learnedRole, chosenRole }: ParameterRow): ReactNode {
  const learned = learnedRole ? ROLE_LABELS[learnedRole] : "Not known";
  if (!chosenRole) return learned;
  return (
    <>
      {ROLE_LABELS[chosenRole]} <Badge tone="info">Overruled</Badge>
      <small className={urlStyles.aside}>Learned: {learned}</small>
    </>
  );
}

function Evidence({ site, row: { example, exampleBase } }: { site: Site; row: ParameterRow }): ReactNode {
  const side = (label: string, path: string | null): ReactNode =>
    path && (
      <div>
        <small>{label}</small>
        <ExternalLink href={crawlUrl(site.scope, { path, spelling: null })}>
          <Path path={shorten(displayPath(path), 120)} />
        </ExternalLink>
      </div>
    );
  return (
    <div className={styles.pair}>
      {side("With it", example) ?? "The last crawl did not meet it."}
      {side("Compared with", exampleBase)}
    </div>
  );
}

/** It only leads to the preview, so it is a plain form. */
function RoleForm({ siteId, row: { section, name, chosenRole } }: { siteId: number; row: ParameterRow }): ReactNode {
  const what = `${name} on ${displayPath(section)}`;
  return (
    <form action={sitePath(siteId, "/cleanup/preview")} className={styles.controls}>
      <input type="hidden" name="change" value="role" />
      <input type="hidden" name="section" value={section} />
      <input type="hidden" name="name" value={name} />
      <select name="role" key={chosenRole} defaultValue={chosenRole ?? ""} aria-label={`Role of ${what}`}>
        <option value="">As learned</option>
        {PARAMETER_ROLES.map((role) => (
          <option key={role} value={role}>
            {ROLE_LABELS[role]}
          </option>
        ))}
      </select>
      <button type="submit" aria-label={`Preview: ${what}`}>
        Preview
      </button>
    </form>
  );
}

export async function ParameterTable({ site }: { site: Site }): Promise<ReactNode> {
  const { user, list } = currentScreen();
  const wanted = list.s.toLowerCase();
  const rows = parameterTable(site).filter(({ section, name }) =>
    `${name} ${displayPath(section)}`.toLowerCase().includes(wanted),
  );
  const shown = await withListedCounts(site, rows.slice(list.skip, list.skip + list.take));
  const columns: Column<(typeof shown)[number]>[] = [
    {
      key: "name",
      label: "Parameter",
      width: "14%",
      cell: ({ name, section }) => (
        <>
          <strong className={urlStyles.path}>{shorten(name, 80) || "(no name)"}</strong>
          <small className={urlStyles.aside}>
            On <Path path={section} />
          </small>
        </>
      ),
    },
    { key: "role", label: "Role", width: "16%", cell: RoleCell },
    { key: "evidence", label: "Evidence", cell: (row) => <Evidence site={site} row={row} /> },
    { key: "urls", label: "URLs", numeric: true, width: "70px", cell: ({ urls }) => formatCount(urls) },
    { key: "listed", label: "In sitemap", numeric: true, width: "95px", cell: ({ listed }) => formatCount(listed) },
  ];
  const control: Column<ParameterRow> = {
    key: "control",
    label: "Overrule",
    width: "325px",
    cell: (row) => <RoleForm siteId={site.id} row={row} />,
  };
  return (
    <ListTable
      label="Parameters"
      columns={can(user, "urls.edit") && site.settings.cleanup.enabled ? [...columns, control] : columns}
      rows={shown}
      total={rows.length}
      rowId={({ section, name }) => `${section}?${name}`}
      searchable
      empty="Clean-up has met no URL with a parameter. It learns at each crawl."
    />
  );
}
