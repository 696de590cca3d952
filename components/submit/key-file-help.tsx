import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CodeBlock } from "@/components/admin/code-block";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { Badge, Panel, Toolbar } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import type { DeliveryState } from "@/lib/deliver/state";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { checkKeyFile } from "./actions";
import styles from "./submit.module.css";

interface KeyFileHelpProps {
  site: Site;
  keyFile: DeliveryState["keyFile"];
  allowed: boolean;
}

export function KeyFileHelp({ site, keyFile, allowed }: KeyFileHelpProps): ReactNode {
  const { folder } = site.scope.published;
  return (
    <Panel title="Put the IndexNow key file on the site" aside={<Badge tone="warning">Not found yet</Badge>}>
      <p>IndexNow believes a message only if a small file on the site holds the same key.</p>
      <ol className={styles.steps}>
        <li>
          Download the key file below. It is called <code>{site.indexNowKey}.txt</code> and holds only this:
          <CodeBlock label="the key">{site.indexNowKey}</CodeBlock>
        </li>
        <li>
          Upload it to {folder === "/" ? "the site's top folder" : `the site's folder ${displayPath(folder)}`}, so that
          it opens at <ExternalLink href={keyFile.url} /> with no redirect and no sign-in.
        </li>
        <li>Press “Check Again”. Pages that are already waiting then go out by themselves.</li>
      </ol>
      {keyFile.detail && <p>The last check found: {keyFile.detail}</p>}
      <Toolbar>
        <a data-look="button" href={sitePath(site.id, "/submit/key-file")} download>
          Download the Key File
        </a>
        {allowed && (
          <ActionButton action={checkKeyFile} values={{ siteId: site.id }}>
            Check Again
          </ActionButton>
        )}
        <Link href={sitePath(site.id, "/delivery")}>Or let Mapwright put it there</Link>
      </Toolbar>
    </Panel>
  );
}
