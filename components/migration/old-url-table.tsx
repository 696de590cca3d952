import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ExternalLink } from "@/components/admin/external";
import { TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { RedirectSteps, shortUrl } from "@/components/urls/redirect-steps";
import styles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { OUTCOMES } from "@/lib/redirects/outcomes";
import type { Site } from "@/lib/sites/site";
import {
  countOldUrls,
  countOutcomes,
  listOldUrls,
  type OldUrl,
  type OldUrlFilter,
  type Outcome,
} from "@/lib/store/redirects/old-urls";
import { displayPath } from "@/lib/urls/identity";
import { crawlUrl } from "@/lib/urls/scope";
import type { ListWindow } from "@/lib/web/screen";
import { decideRedirects, setRedirectTarget } from "./actions";

const REVIEWS = [
  { value: "suggested", label: "To review" },
  { value: "none", label: "No suggestion" },
  { value: "accepted", label: "Accepted" },
  { value: "rejected", label: "Rejected" },
];
const DECISIONS = { accept: "Accept", reject: "Reject", reset: "Take Back" };

function NewPage({ site, row }: { site: Site; row: OldUrl }): ReactNode {
  const { target, suggestion, suggestedFor, rejected, outcome } = row;
  const path = target ?? suggestion;
  if (!path) return outcome === "lost" || outcome === "home" ? <small>No suggestion</small> : null;
  const link = (
    <ExternalLink href={crawlUrl(site.scope, { path })}>
      <Path path={path} />
    </ExternalLink>
  );
  return (
    <>
      {rejected ? <s>{link}</s> : link}
      <small className={styles.aside}>
        {target ? (
          <Badge tone="success">Accepted</Badge>
        ) : rejected ? (
          <Badge>Rejected</Badge>
        ) : (
          `Suggested by ${suggestedFor}`
        )}
      </small>
    </>
  );
}

export function oldUrlColumns(site: Site): Column<OldUrl>[] {
  const { origin } = site.scope.published;
  return [
    {
      key: "url",
      label: "Old URL",
      width: "32%",
      cell: ({ url, title }) => (
        <>
          <ExternalLink href={url}>
            <Path path={shorten(shortUrl(url, origin), 120)} />
          </ExternalLink>
          <small className={styles.aside}>
            <bdi>{shorten(title, 120)}</bdi>
          </small>
        </>
      ),
    },
    {
      key: "outcome",
      label: "Result",
      cell: ({ outcome, detail }) => (
        <>
          {outcome ? <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge> : "Not checked yet"}
          <small className={styles.aside}>{detail}</small>
        </>
      ),
    },
    { key: "steps", label: "Status codes", cell: ({ steps }) => <RedirectSteps steps={steps} origin={origin} /> },
    { key: "new", label: "New page", cell: (row) => <NewPage site={site} row={row} /> },
  ];
}

function decisionsFor({ target, suggestion, rejected }: OldUrl): (keyof typeof DECISIONS)[] {
  if (target || rejected) return ["reset"];
  return suggestion ? ["accept", "reject"] : [];
}

interface OldUrlTableProps {
  site: Site;
  checkId: number;
  filter: OldUrlFilter;
  list: ListWindow;
  mayEdit: boolean;
}

export function OldUrlTable({ site, checkId, filter, list, mayEdit }: OldUrlTableProps): ReactNode {
  const counts = countOutcomes(checkId);
  const values = { siteId: site.id, checkId };
  const statuses = Object.entries(OUTCOMES).map(([value, { label }]) => ({
    value,
    label,
    count: counts[value as Outcome] ?? 0,
  }));
  return (
    <ListTable
      label="Old URLs"
      columns={oldUrlColumns(site)}
      rows={listOldUrls(checkId, filter, list)}
      total={countOldUrls(checkId, filter)}
      rowId={({ id }) => id}
      rowLabel={({ url }) => displayPath(url)}
      statuses={[
        { value: "", label: "All", count: countOldUrls(checkId) },
        ...statuses.filter(({ value, count }) => count > 0 || value === filter.status),
      ]}
      searchable
      filters={[{ name: "review", label: "Suggestion", all: "All suggestions", options: REVIEWS }]}
      toolbar={
        <a data-look="button" download href={sitePath(site.id, `/migration/${checkId}/export`, { ...filter })}>
          Export CSV
        </a>
      }
      bulk={
        mayEdit && {
          values: { ...values, filter },
          allMatching: true,
          actions: Object.entries(DECISIONS).map(([decision, label]) => ({
            label,
            action: decideRedirects,
            values: { decision },
          })),
        }
      }
      rowActions={(row) =>
        mayEdit &&
        decisionsFor(row).map((decision) => (
          <ActionButton
            key={decision}
            look="link"
            action={decideRedirects}
            values={{ ...values, decision, ids: [row.id] }}
          >
            {DECISIONS[decision]}
          </ActionButton>
        ))
      }
      quickEdit={({ id, outcome, target, suggestion }) =>
        mayEdit &&
        outcome !== "unchanged" && (
          <Form
            action={setRedirectTarget}
            values={{ ...values, id }}
            revision={{ target: displayPath(target ?? "") }}
            submit="Accept This Page"
          >
            <TextField
              name="target"
              label="New page"
              defaultValue={displayPath(target ?? suggestion ?? "")}
              inputMode="url"
            />
          </Form>
        )
      }
      empty="There are no such URLs so far."
    />
  );
}
