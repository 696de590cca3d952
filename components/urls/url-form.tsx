import type { ReactNode } from "react";
import { Form } from "@/components/admin/form";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { editUrl } from "./actions";
import { HintFields } from "./hint-fields";

export function UrlForm({ siteId, page, stacked }: { siteId: number; page: UrlRow; stacked?: boolean }): ReactNode {
  return (
    <Form action={editUrl} values={{ siteId, id: page.id }} submit="Update" stacked={stacked}>
      <HintFields changefreq={page.ownChangefreq} priority={page.ownPriority} note={page.note} />
    </Form>
  );
}
