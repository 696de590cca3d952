import { Fragment, type ReactNode } from "react";
import { CodeBlock } from "@/components/admin/code-block";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Panel } from "@/components/admin/panel";
import { PluginPanel } from "@/components/wordpress/plugin-panel";
import type { Role } from "@/lib/auth/permissions";
import { settingsAt, sitePath } from "@/lib/base/paths";
import { isOutOfReach } from "@/lib/deliver/advice";
import { isWordPress } from "@/lib/deliver/recommendation";
import { servedRoot } from "@/lib/deliver/served";
import { snippetsFor } from "@/lib/deliver/snippets/snippets";
import { type DeliveryState, deliveryState } from "@/lib/deliver/state";
import { isLocalUrl } from "@/lib/http/addresses";
import type { Site } from "@/lib/sites/site";
import styles from "./delivery.module.css";
import { RobotsLines } from "./robots-lines";

const FORWARDERS_TITLE = "Show the files on the site's own host";

function Forwarders({ site, state }: { site: Site; state: DeliveryState }): ReactNode {
  const { onSiteHost, siteFiles } = state;
  if (!siteFiles) {
    return (
      <Panel title={FORWARDERS_TITLE}>
        <p>The snippets appear once the sitemaps are published and the site has been checked.</p>
      </Panel>
    );
  }
  const local = isLocalUrl(servedRoot(site));
  return (
    <Panel title={FORWARDERS_TITLE}>
      <p>
        Add the snippet for your server{!onSiteHost && ", then choose Check Now"}. Add it again whenever you rename a
        file or add a kind.
      </p>
      {siteFiles.length > 0 && (
        <p>
          The site has its own {siteFiles.join(", ")}, which these leave alone. Rename Mapwright's or turn it off under{" "}
          <Link href={sitePath(site.id, settingsAt("sitemaps"))}>Sitemaps and feeds</Link>.
        </p>
      )}
      {local && (
        <Notice tone="warning">
          <p>
            Mapwright has no public URL yet, so these work only where the site's server can reach{" "}
            {new URL(servedRoot(site)).origin}. Netlify, Vercel and Cloudflare Workers appear once it has one.
          </p>
        </Notice>
      )}
      {snippetsFor(site)
        .filter(({ hosted }) => !(hosted && local))
        .map(({ label, parts, whileDown }) => (
          <details key={label} className={styles.snippet}>
            <summary>{label}</summary>
            {parts.map(({ place, code }) => (
              <Fragment key={place}>
                <p>{place}:</p>
                <CodeBlock label={`${label}: ${place}`}>{code}</CodeBlock>
              </Fragment>
            ))}
            <p>{whileDown}</p>
          </details>
        ))}
    </Panel>
  );
}

/** What has to be added to the site itself. */
export function SiteSetup({ site, user }: { site: Site; user: { role: Role } }): ReactNode {
  const state = deliveryState(site);
  const { abilities, onSiteHost } = state;
  const plugin = <PluginPanel site={site} user={user} />;
  const pluginFirst = state.kind === "wordpress" || isWordPress(site);
  return (
    <>
      {pluginFirst && plugin}
      <Panel title="robots.txt">
        <RobotsLines siteId={site.id} />
        {!onSiteHost && (
          <p>
            Engines find the sitemaps through this line. To submit to them, the files must be on the site's own host.
          </p>
        )}
      </Panel>
      {abilities.forwards && !isOutOfReach(site) && <Forwarders site={site} state={state} />}
      {!pluginFirst && plugin}
    </>
  );
}
