import { notFound } from "next/navigation";
import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { ReceiptDetail } from "@/components/submit/receipt-detail";
import { sitePath } from "@/lib/base/paths";
import { getReceipt } from "@/lib/store/submit/receipts";
import { definePage } from "@/lib/web/page";

const HELP =
  "This is one attempt to tell an engine something: what was sent, the engine's own answer, and what that means.";

export default definePage({
  permission: "site.view",
  params: z.object({ submissionId: z.int() }),
  async render({ site, params, list }) {
    const receipt = (await getReceipt(site.id, params.submissionId)) ?? notFound();
    const back = (
      <Link look="button" href={sitePath(site.id, "/submissions")}>
        All Receipts
      </Link>
    );
    return (
      <Screen title="Receipt" help={HELP} actions={back}>
        <ReceiptDetail receipt={receipt} list={list} />
      </Screen>
    );
  },
});
