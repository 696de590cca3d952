import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Screen } from "@/components/admin/screen";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { Feedback } from "@/components/submit/feedback";
import { KeyFileHelp } from "@/components/submit/key-file-help";
import { NoEngines } from "@/components/submit/no-engines";
import { PlanTable } from "@/components/submit/plan-table";
import { LatestReceipts } from "@/components/submit/receipt-table";
import { BackfillOffer, SubmitControls } from "@/components/submit/submit-controls";
import { can } from "@/lib/auth/permissions";
import { SECOND } from "@/lib/base/clock";
import { sitePath } from "@/lib/base/paths";
import { siteWork } from "@/lib/status/work";
import { statusOf } from "@/lib/store/statuses";
import { engineWork } from "@/lib/submit/jobs";
import { submitPlan } from "@/lib/submit/plan";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      Submit checks that the published files are really on the site, then sends each engine only what changed since it
      last accepted something. It also runs by itself after each scheduled publication.
    </p>
    <p>
      Every attempt leaves a receipt with the engine's own answer. “Received” does not mean “indexed”: each engine
      decides for itself what to read and what to show.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  async render({ site, user }) {
    // Read first, so that work which ends meanwhile still brings one more refresh.
    const work = siteWork(site.id);
    const own = engineWork(site.id);
    const plan = await submitPlan(site);
    const { problem } = statusOf({ siteId: site.id, subject: "submit" });
    const allowed = can(user, "site.submit");
    const sending = work.submit.state === "queued" || work.submit.state === "running";
    const waiting = plan.engines.some(({ asked, retryAt }) => asked || retryAt !== null);
    return (
      <Screen title="Submit" help={HELP}>
        {work.busy || own.busy ? <AutoRefresh every={SECOND} /> : waiting && <AutoRefresh every={5 * SECOND} />}
        <WaitingNotice work={work.submit} />
        {problem && !sending && <Notice problem={problem} />}
        {plan.engines.length === 0 ? (
          <NoEngines site={site} allowed={allowed} />
        ) : (
          <>
            {plan.notLive && (
              <Notice tone={plan.published ? "warning" : "info"} problem={plan.notLive}>
                <p>
                  <Link href={sitePath(site.id, plan.published ? "/delivery" : "/sitemaps")}>
                    {plan.published ? "Go to Delivery" : "Preview and publish"}
                  </Link>
                </p>
              </Notice>
            )}
            {allowed &&
              plan.engines.map((engine) => <BackfillOffer key={engine.id} siteId={site.id} engine={engine} />)}
            {plan.keyFile && <KeyFileHelp site={site} keyFile={plan.keyFile} allowed={allowed} />}
            <PlanTable siteId={site.id} plan={plan} />
            {allowed && <SubmitControls siteId={site.id} plan={plan} sending={sending} />}
          </>
        )}
        <LatestReceipts siteId={site.id} />
        <Feedback siteId={site.id} allowed={allowed} asking={own.feedback} />
      </Screen>
    );
  },
});
