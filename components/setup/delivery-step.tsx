import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { MethodForm } from "@/components/delivery/method-form";
import { RobotsLines } from "@/components/delivery/robots-lines";
import { checkSiteFiles } from "@/components/sites/actions";
import { PluginPanel } from "@/components/wordpress/plugin-panel";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { DELIVERY_KINDS } from "@/lib/deliver/kinds";
import { isDeliveryUndecided, recommendDelivery } from "@/lib/deliver/recommendation";
import { deliverySetup } from "@/lib/deliver/setup";
import { deliveryState } from "@/lib/deliver/state";
import { publicRoot } from "@/lib/urls/scope";
import { deliveryRevision } from "@/lib/web/form-revisions";
import { currentScreen } from "@/lib/web/screen";
import { skipStep } from "./actions";
import type { StepProps } from "./step-props";

export function DeliveryStep({ site, progress: { live } }: StepProps): ReactNode {
  const { user } = currentScreen();
  const values = { siteId: site.id };
  const saved = deliverySetup(site);
  const recommended = isDeliveryUndecided(site) ? recommendDelivery(site) : undefined;
  const kind = recommended?.kind ?? saved.method.kind;
  const needsForm = recommended !== undefined && kind !== "served" && kind !== "wordpress";
  const isInUse = kind === saved.method.kind;
  const lacksOnlyTheLine =
    recommended && live.state === "to-do" && live.next?.link && deliveryState(site).robots?.state === "unnamed";
  const lastCheck = (
    <p aria-live="polite">
      {lacksOnlyTheLine ? (
        <>
          The line was not there at the last check, on <Time at={live.at} />.
        </>
      ) : (
        live.next?.text
      )}
    </p>
  );
  const checkNow = (look?: "primary"): ReactNode => (
    <ActionButton look={look} action={checkSiteFiles} values={values} pending={live.state === "working"}>
      Check Now
    </ActionButton>
  );
  const form = can(user, "delivery.edit") && (
    <MethodForm
      siteId={site.id}
      root={publicRoot(site.scope)}
      saved={saved}
      revision={deliveryRevision(site)}
      recommended={needsForm ? recommended : undefined}
    />
  );
  return (
    <>
      {recommended && (
        <p>
          <strong>Best for this site: {DELIVERY_KINDS[kind].label}.</strong> {recommended.reason}
        </p>
      )}
      {recommended && kind === "served" && <RobotsLines siteId={site.id} />}
      {kind === "wordpress" && <PluginPanel site={site} user={user} />}
      {needsForm && (form || <p>An administrator can set that up.</p>)}
      {isInUse && lastCheck}
      <Toolbar>
        {kind === "zip" && (
          <a data-look="button" href={sitePath(site.id, "/delivery/zip")} download>
            Download ZIP
          </a>
        )}
        {isInUse && checkNow("primary")}
        {!recommended && (
          <Link look="button" href={sitePath(site.id, "/delivery")}>
            Open Delivery
          </Link>
        )}
        <ActionButton look="link" action={skipStep} values={{ ...values, step: "delivery" }}>
          Do this later
        </ActionButton>
      </Toolbar>
      {/* Every new site is served by Mapwright already, so choosing that in the form would change nothing here. */}
      {!isInUse && (
        <details>
          <summary>Use a line in robots.txt instead</summary>
          <RobotsLines siteId={site.id} />
          {lastCheck}
          <Toolbar>{checkNow()}</Toolbar>
        </details>
      )}
      {form && !needsForm && (
        <details>
          <summary>Choose another way</summary>
          {form}
        </details>
      )}
    </>
  );
}
