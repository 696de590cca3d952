import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Screen } from "@/components/admin/screen";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { submit } from "@/components/submit/actions";
import { AdvancedEngines } from "@/components/submit/advanced-engines";
import { EngineTable } from "@/components/submit/engine-table";
import { Feedback } from "@/components/submit/feedback";
import { KeyFileHelp } from "@/components/submit/key-file-help";
import { NoEngines } from "@/components/submit/no-engines";
import { BackfillOffer, canSubmit } from "@/components/submit/submit-controls";
import { can } from "@/lib/auth/permissions";
import { SECOND } from "@/lib/base/clock";
import { sitePath } from "@/lib/base/paths";
import { siteWork } from "@/lib/status/work";
import { statusOf } from "@/lib/store/statuses";
import { engineOverview } from "@/lib/submit/engines/overview";
import { engineWork } from "@/lib/submit/jobs";
import { submitPlan } from "@/lib/submit/plan";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      Submit checks that the sitemaps are live, then sends each engine what changed since its last submission. It also
      runs by itself after each scheduled publication. “Received” does not mean “indexed”: each engine decides that.
    </p>
    <p>
      IndexNow and WebSub need no account. For the others, an administrator links an account, which can serve many
      sites. Google and Bing no longer take pings: Search Console, Bing Webmaster and IndexNow do that job now.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  async render({ site, user }) {
    // Read first, so that work which ends meanwhile still brings one more refresh.
    const work = siteWork(site.id);
    const own = engineWork(site.id);
    const [plan, groups] = [await submitPlan(site), await engineOverview(site)];
    const { problem } = statusOf({ siteId: site.id, subject: "submit" });
    const allowed = can(user, "site.submit");
    const sending = work.submit.state === "queued" || work.submit.state === "running";
    const waiting = plan.engines.some(({ asked, retryAt }) => asked || retryAt !== null);
    const button = allowed && canSubmit(plan) && (
      <>
        <ActionButton look="primary" action={submit} values={{ siteId: site.id }} pending={sending}>
          Submit
        </ActionButton>
        <small role="status">{sending && "Checking the live sitemaps, then submitting…"}</small>
      </>
    );
    return (
      <Screen title="Search Engines" help={HELP} actions={button}>
        {work.busy || own.busy ? <AutoRefresh every={SECOND} /> : waiting && <AutoRefresh every={5 * SECOND} />}
        <WaitingNotice work={work.submit} />
        {problem && !sending && <Notice problem={problem} />}
        {plan.engines.length === 0 && <NoEngines siteId={site.id} groups={groups} allowed={allowed} />}
        {plan.engines.length > 0 && plan.notLive && (
          <Notice tone={plan.published ? "warning" : "info"} problem={plan.notLive}>
            <p>
              <Link href={sitePath(site.id, plan.published ? "/delivery" : "/sitemaps")}>
                {plan.published ? "Go to Delivery" : "Go to Sitemaps"}
              </Link>
            </p>
          </Notice>
        )}
        {allowed && plan.engines.map((engine) => <BackfillOffer key={engine.id} siteId={site.id} engine={engine} />)}
        <EngineTable siteId={site.id} groups={groups} plans={plan.engines} />
        {allowed && plan.keyFile && <KeyFileHelp site={site} keyFile={plan.keyFile} />}
        <Feedback siteId={site.id} allowed={allowed} asking={own.feedback} />
        {allowed && <AdvancedEngines siteId={site.id} plan={plan} />}
      </Screen>
    );
  },
});
