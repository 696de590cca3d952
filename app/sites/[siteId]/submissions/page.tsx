import * as z from "zod";
import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { SUBMISSION_COLUMNS } from "@/components/submit/submission-columns";
import { sitePath } from "@/lib/base/paths";
import { listReceipts, RECEIPT_GROUPS } from "@/lib/store/submit/receipt-search";
import type { Subject } from "@/lib/store/submit/receipts";
import { RESULTS } from "@/lib/submit/adapters/answers";
import { ENGINE_KINDS, ENGINES } from "@/lib/submit/engines/kinds";
import { SUBJECTS } from "@/lib/submit/receipts/subjects";
import { definePage, sorting } from "@/lib/web/page";

const HELP =
  "Every submission to a search engine, with its response, for 180 days. “Received” means only that it arrived: the engine decides what to index. Search for part of a URL to find the submissions that held it.";

const GROUP_LABELS = { accepted: "Accepted", retry: RESULTS.retry.label, refused: RESULTS.refused.label };

const FILTERS = [
  {
    name: "engine",
    label: "Engine",
    all: "All engines",
    options: ENGINE_KINDS.map((value) => ({ value, label: ENGINES[value].label })),
  },
  {
    name: "subject",
    label: "What was submitted",
    all: "Everything submitted",
    options: Object.entries(SUBJECTS).map(([value, label]) => ({ value, label: `${label}s` })),
  },
];

export default definePage({
  permission: "site.view",
  search: z.object({
    status: z.enum(RECEIPT_GROUPS).optional(),
    engine: z.enum(ENGINE_KINDS).optional(),
    subject: z.enum(Object.keys(SUBJECTS) as Subject[]).optional(),
    ...sorting(["at"], "desc"),
  }),
  render({ site, search, list }) {
    const { rows, total, counts } = listReceipts(site.id, { ...search, ...list, oldestFirst: search.order === "asc" });
    const groups = RECEIPT_GROUPS.map((value) => ({ value, label: GROUP_LABELS[value], count: counts[value] }));
    const first = (
      <>
        Nothing has been submitted yet. <Link href={sitePath(site.id, "/submit")}>Go to Search Engines</Link>
      </>
    );
    return (
      <Screen title="Submission Log" help={HELP} columns={SUBMISSION_COLUMNS}>
        <ListTable
          label="Submissions"
          columns={SUBMISSION_COLUMNS}
          rows={rows}
          total={total}
          rowId={({ id }) => id}
          statuses={[{ value: "", label: "All", count: counts.all }, ...groups]}
          filters={FILTERS}
          searchable
          empty={counts.all === 0 ? first : "No submission has this result."}
        />
      </Screen>
    );
  },
});
