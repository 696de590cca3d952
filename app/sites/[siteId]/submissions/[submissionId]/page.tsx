import { notFound } from "next/navigation";
import * as z from "zod";
import { Screen } from "@/components/admin/screen";
import { SubmissionDetail } from "@/components/submit/submission-detail";
import { getReceipt } from "@/lib/store/submit/receipts";
import { definePage } from "@/lib/web/page";

const HELP = "What was sent to the engine, its response, and what that means.";

export default definePage({
  permission: "site.view",
  params: z.object({ submissionId: z.int() }),
  async render({ site, params, list }) {
    const submission = (await getReceipt(site.id, params.submissionId)) ?? notFound();
    return (
      <Screen title="Submission" help={HELP}>
        <SubmissionDetail submission={submission} list={list} />
      </Screen>
    );
  },
});
