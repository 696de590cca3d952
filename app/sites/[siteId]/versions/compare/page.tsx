import * as z from "zod";
import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { CompareForm } from "@/components/files/compare-form";
import { Comparison } from "@/components/files/comparison";
import { sitePath } from "@/lib/base/paths";
import { type Reason, VERDICTS } from "@/lib/listing/reasons";
import { CHANGE_GROUPS } from "@/lib/store/publish/entry-changes";
import { draftVersion, publishedVersions } from "@/lib/store/publish/versions";
import { definePage } from "@/lib/web/page";

const REASONS = Object.keys(VERDICTS).filter((verdict) => verdict !== "listed") as Reason[];

export default definePage({
  permission: "site.view",
  search: z.object({
    from: z.int().min(0).optional(),
    to: z.int().min(0).optional(),
    status: z.enum([...CHANGE_GROUPS, "files"]).optional(),
    reason: z.enum(REASONS).optional(),
  }),
  render({ site, search }) {
    const draft = draftVersion(site.id);
    const versions = [...(draft ? [draft] : []), ...publishedVersions(site.id)];
    const one = search.to ?? versions[0]?.number ?? 0;
    const other = search.from ?? one - 1;
    const from = Math.min(one, other);
    const to = versions.find(({ number }) => number === Math.max(one, other));
    const known = to && (from === 0 ? to.number === 1 : versions.some(({ number }) => number === from));
    const name = to?.state === "draft" ? "the Preview" : `Version ${to?.number}`;
    return (
      <Screen
        title={known ? `Changes ${from > 0 ? `from Version ${from} to` : "in"} ${name}` : "Compare Versions"}
        help="What changed from the earlier version (before) to the later one (after): URLs added and removed, lastmod updated, and the files that differ."
      >
        {versions.length > 1 && <CompareForm siteId={site.id} versions={versions} from={from} to={to?.number ?? 0} />}
        {known ? (
          <Comparison from={from} to={to} status={search.status} reason={search.reason} />
        ) : (
          <EmptyState title="One of these versions is no longer kept">
            <p>
              Old versions are pruned, and a preview is replaced when the site changes.{" "}
              <Link href={sitePath(site.id, "/versions")}>See the versions</Link>
            </p>
          </EmptyState>
        )}
      </Screen>
    );
  },
});
