import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can, type Role } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatBytes } from "@/lib/base/words";
import { isOutOfReach } from "@/lib/deliver/advice";
import { deliverySetup } from "@/lib/deliver/setup";
import { deliveryState } from "@/lib/deliver/state";
import { fileUrl } from "@/lib/publish/versions/versions";
import type { Site } from "@/lib/sites/site";
import { replacedFiles } from "@/lib/store/deliver/replaced-files";
import { checkNow, deliverNow, replaceFiles } from "./actions";
import { StateBadge } from "./checks";
import styles from "./delivery.module.css";
import { RobotsLines } from "./robots-lines";
import { Audit } from "./sitemap-audit";

interface StatusProps {
  site: Site;
  user: { role: Role };
  /** A delivery or check is running, or about to. */
  busy: boolean;
  retryAt?: number;
}

async function Replaced({ siteId }: { siteId: number }): Promise<ReactNode> {
  const files = await replacedFiles(siteId);
  if (files.length === 0) return null;
  return (
    <Panel title="Copies of replaced files">
      <ul>
        {files.map(({ id, name, at, bytes }) => (
          <li key={id}>
            <a href={sitePath(siteId, `/delivery/replaced/${id}`)} download>
              {name}
            </a>{" "}
            ({formatBytes(bytes)}), replaced <Time at={at} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Status({ site, user, busy, retryAt }: StatusProps): ReactNode {
  const state = deliveryState(site);
  const { place, isSent, deliveredVersion, deliveredAt, inTheWay } = deliverySetup(site);
  const { abilities, status, ownSitemap, otherSitemaps } = state;
  const shown = state.discovery === "not-on-site" || state.discovery === "blocked" ? state.discovery : status;
  const siteId = site.id;
  const editor = can(user, "site.publish");
  const mayEdit = can(user, "delivery.edit");
  return (
    <>
      <Panel
        title="Are the sitemaps live?"
        aside={busy ? <Badge tone="info">Checking…</Badge> : <StateBadge state={state.problem ? "failed" : shown} />}
      >
        <div className={styles.paths} role="status">
          <p>{state.summary}</p>
          {state.next && !busy && editor && (
            <p>
              <strong>Next:</strong> {state.next}
            </p>
          )}
        </div>
        {editor && status === "live" && state.robots?.state === "unnamed" && !isOutOfReach(site) && (
          <RobotsLines siteId={siteId} />
        )}
        <Facts
          items={{
            Method: state.label,
            "Uploaded to": place,
            "Public URL": abilities.carriesFiles && fileUrl(site, ""),
            "Last delivered": deliveredAt !== null && (
              <>
                Version {deliveredVersion}, <Time at={deliveredAt} />
              </>
            ),
            "Last checked": <Time at={state.checkedAt} fallback="Never" />,
            "Next try": !busy && status !== "live" && retryAt !== undefined && <Time at={retryAt} />,
          }}
        />
        <Toolbar>
          {editor && status === "unpublished" && (
            <Link look="primary" href={sitePath(siteId, "/sitemaps")}>
              Go to Sitemaps
            </Link>
          )}
          {mayEdit && inTheWay.length > 0 && (
            <ActionButton look="primary" action={replaceFiles} values={{ siteId, names: inTheWay }}>
              Replace {inTheWay.length === 1 ? inTheWay[0] : `${inTheWay.length} Files`}, Keeping a Copy
            </ActionButton>
          )}
          {status !== "unpublished" && editor && (
            <>
              {isSent && (
                <ActionButton action={deliverNow} values={{ siteId }} pending={busy}>
                  Deliver Now
                </ActionButton>
              )}
              <ActionButton action={checkNow} values={{ siteId }} pending={busy}>
                Check Now
              </ActionButton>
            </>
          )}
          {site.liveVersion !== null && abilities.carriesFiles && (
            <a data-look="button" href={sitePath(siteId, "/delivery/zip")} download>
              Download ZIP
            </a>
          )}
        </Toolbar>
      </Panel>
      {!abilities.carriesFiles && (
        <Panel title="The site's own sitemap">
          <p>The site writes this file, so excluding a URL here does not take it out.</p>
          {ownSitemap?.live && <Audit siteId={siteId} audit={ownSitemap} />}
        </Panel>
      )}
      {otherSitemaps.length > 0 && (
        <Panel title="Other sitemaps that are still live">
          <p>Engines read these too, and your exclusions don't apply to them. Turn them off where they are made.</p>
          {otherSitemaps.map((audit) => (
            <Audit key={audit.url} siteId={siteId} audit={audit} />
          ))}
        </Panel>
      )}
      {mayEdit && <Replaced siteId={siteId} />}
    </>
  );
}
