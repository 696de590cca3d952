import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can, type Role } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { isDeliveryUndecided, isWordPress } from "@/lib/deliver/recommendation";
import { isLocalUrl } from "@/lib/http/addresses";
import { appAddress } from "@/lib/settings/app-settings";
import type { Site } from "@/lib/sites/site";
import { findPairing } from "@/lib/store/deliver/wordpress-pairings";
import { unpairPlugin } from "./actions";
import { PairingCode } from "./pairing-code";

interface Props {
  site: Site;
  user: { role: Role };
}

const UNPAIR = {
  title: "Unpair the plugin?",
  message: "The site stops serving Mapwright's files, and stops reporting changes.",
  label: "Unpair",
};

export function PluginPanel({ site, user }: Props): ReactNode {
  const pairing = findPairing(site.id);
  const download = (
    <a data-look={pairing ? "button" : "primary"} href={sitePath(site.id, "/delivery/plugin")} download>
      Download the Plugin
    </a>
  );
  return (
    <Panel title="WordPress plugin" aside={pairing && <Badge tone="success">Paired</Badge>}>
      {pairing ? (
        <Facts items={{ Paired: <Time at={pairing.pairedAt} />, "Last heard from": <Time at={pairing.seenAt} /> }} />
      ) : (
        <p>
          {isWordPress(site) ? "The plugin" : "On a WordPress site, the plugin"} puts the sitemap on the site, and adds
          each new post within a minute. Upload it under Plugins → Add New, activate it, then pair it.
        </p>
      )}
      {!pairing && isLocalUrl(appAddress()) && !isLocalUrl(site.url) && !site.allowPrivate && (
        <p>
          <strong>The site can't reach Mapwright at {appAddress()}.</strong> First set a public URL under Settings, or
          deliver by SFTP, FTPS or a ZIP instead.
        </p>
      )}
      {can(user, "delivery.edit") ? (
        <PairingCode key={pairing?.pairedAt} siteId={site.id}>
          {download}
          {pairing && (
            <ActionButton danger action={unpairPlugin} values={{ siteId: site.id }} confirm={UNPAIR}>
              Unpair
            </ActionButton>
          )}
        </PairingCode>
      ) : (
        <Toolbar>
          {download}
          {!pairing && "An administrator can get the pairing code."}
        </Toolbar>
      )}
    </Panel>
  );
}

/** Whether it is a WordPress site whose files are not yet on its own host. */
export function offersPlugin(site: Site): boolean {
  return isDeliveryUndecided(site) && !findPairing(site.id) && isWordPress(site);
}

export function PluginOffer({ site, user }: Props): ReactNode {
  return can(user, "site.publish") && offersPlugin(site) && <PluginPanel site={site} user={user} />;
}
