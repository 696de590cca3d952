import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { Badge, Panel, Toolbar } from "@/components/admin/panel";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import type { DeliveryState } from "@/lib/deliver/state";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen } from "@/lib/web/screen";
import { checkKeyFile } from "./actions";
import styles from "./submit.module.css";

interface KeyFileHelpProps {
  site: Site;
  keyFile: DeliveryState["keyFile"];
}

export function KeyFileHelp({ site, keyFile }: KeyFileHelpProps): ReactNode {
  const { folder } = site.scope.published;
  return (
    <Panel title="Put the IndexNow key file on the site" aside={<Badge tone="warning">Not found yet</Badge>}>
      <p className={styles.note}>
        Upload it to {folder === "/" ? "the site's top folder" : `the site's folder ${displayPath(folder)}`}, so that it
        opens at <ExternalLink href={keyFile.url} /> with no redirect and no sign-in. Waiting URLs then go out by
        themselves.
      </p>
      {keyFile.detail && <p>The last check found: {keyFile.detail}</p>}
      <Toolbar>
        <a data-look="button" href={sitePath(site.id, "/submit/key-file")} download>
          Download the Key File
        </a>
        <ActionButton action={checkKeyFile} values={{ siteId: site.id }}>
          Check Again
        </ActionButton>
        {can(currentScreen().user, "delivery.edit") && (
          <Link href={sitePath(site.id, "/delivery?open=method")}>Or let Mapwright put it there</Link>
        )}
      </Toolbar>
    </Panel>
  );
}
