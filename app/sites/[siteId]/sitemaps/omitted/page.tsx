import * as z from "zod";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { MediumButton, VideoDetailsForm } from "@/components/files/media-controls";
import { omissionsByKind } from "@/components/files/omission-links";
import { PageCell } from "@/components/files/page-cell";
import { PreviewNotice } from "@/components/files/preview-notice";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { ensurePreview } from "@/lib/publish/jobs";
import { OMISSIONS, type OmissionReason } from "@/lib/sitemaps/omissions";
import { listOmissions, omissionCounts, type PageOmission } from "@/lib/store/publish/omissions";
import { displayPath } from "@/lib/urls/identity";
import { definePage } from "@/lib/web/page";

const KINDS = { images: "Images", videos: "Videos", hreflang: "Language alternates" };
const HELP =
  "Images, videos and language alternates that are not in the sitemaps although their pages are, or that search engines will ignore, each with the reason.";

export default definePage({
  permission: "site.view",
  search: z.object({
    status: z.enum(["images", "videos", "hreflang"]).default("images"),
    reason: z.enum(Object.keys(OMISSIONS) as OmissionReason[]).optional(),
  }),
  async render({ user, site, list, search: { status: kind, reason } }) {
    const preview = await ensurePreview(site);
    const totals = omissionsByKind(site.id);
    const reasons = omissionCounts(site.id).filter((group) => group.kind === kind);
    const editable = can(user, "urls.edit");
    const columns: Column<PageOmission>[] = [
      {
        key: "url",
        label: "URL",
        width: "35%",
        cell: ({ url }) => <ExternalLink href={url}>{displayPath(url)}</ExternalLink>,
      },
      {
        key: "page",
        label: "On the page",
        width: "25%",
        cell: (row) => <PageCell siteId={site.id} page={{ ...row, url: undefined }} />,
      },
      {
        key: "reason",
        label: "Reason",
        cell: (row) => (
          <>
            <strong>{OMISSIONS[row.reason].label}</strong> {row.detail && <code>{row.detail}</code>}
            <br />
            <small>{OMISSIONS[row.reason].remedy}</small>
          </>
        ),
      },
    ];
    return (
      <Screen
        title="Images, Videos and Languages"
        help={HELP}
        columns={columns}
        actions={
          <Link look="button" href={sitePath(site.id, "/sitemaps")}>
            All Sitemaps
          </Link>
        }
      >
        <PreviewNotice siteId={site.id} preview={preview} />
        <ListTable
          label={KINDS[kind]}
          columns={columns}
          rows={listOmissions(site.id, { kind, reason, offset: list.skip, limit: list.take })}
          total={reason ? (reasons.find((group) => group.reason === reason)?.count ?? 0) : totals[kind]}
          rowId={(row) => `${row.pageId} ${row.reason} ${row.url} ${row.detail}`}
          statuses={[
            { value: "", label: KINDS.images, count: totals.images },
            { value: "videos", label: KINDS.videos, count: totals.videos },
            { value: "hreflang", label: KINDS.hreflang, count: totals.hreflang },
          ]}
          filters={[
            {
              name: "reason",
              label: "Reason",
              all: "All reasons",
              options: reasons.map((group) => ({ value: group.reason, label: OMISSIONS[group.reason].label })),
            },
          ]}
          quickEdit={(row) =>
            editable && row.reason === "no-thumbnail" && <VideoDetailsForm site={site} page={row} url={row.url} />
          }
          rowActions={(row) =>
            editable &&
            ["excluded", "no-thumbnail"].includes(row.reason) && (
              <MediumButton site={site} page={row} url={row.url} exclude={row.reason !== "excluded"} />
            )
          }
          empty="None is missing from the sitemaps."
        />
      </Screen>
    );
  },
});
