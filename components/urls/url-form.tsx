import type { ReactNode } from "react";
import { Form } from "@/components/admin/form";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { editUrl } from "./actions";
import { HintFields } from "./hint-fields";

export function UrlForm({ siteId, page, stacked }: { siteId: number; page: UrlRow; stacked?: boolean }): ReactNode {
  const revision = { changefreq: page.ownChangefreq, priority: page.ownPriority, note: page.note };
  return (
    <Form action={editUrl} revision={revision} values={{ siteId, id: page.id }} submit="Update" stacked={stacked}>
      <HintFields {...revision} />
    </Form>
  );
}
