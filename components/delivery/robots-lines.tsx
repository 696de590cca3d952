import type { ReactNode } from "react";
import { CodeBlock } from "@/components/admin/code-block";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { isOutOfReach } from "@/lib/deliver/advice";
import { sitemapUrls } from "@/lib/deliver/live-files";
import { ownSitemapUrl } from "@/lib/deliver/method";
import { deliverySetup } from "@/lib/deliver/setup";
import { deliveryState } from "@/lib/deliver/state";
import { isLocalUrl } from "@/lib/http/addresses";
import { fileUrl } from "@/lib/publish/versions/versions";
import { getSite } from "@/lib/sites/site";
import { currentScreen } from "@/lib/web/screen";

/** The lines to paste into a site's robots.txt, or why there are none. */
export function RobotsLines({ siteId }: { siteId: number }): ReactNode {
  const site = getSite(siteId);
  const { method } = deliverySetup(site);
  const { robots, onSiteHost } = deliveryState(site);
  const ownUrl = ownSitemapUrl(method);
  const urls = ownUrl ? [ownUrl] : sitemapUrls(site);
  const { origin } = new URL(fileUrl(site, ""));
  if (urls.length === 0)
    return <p>The XML and text sitemaps are both turned off, so robots.txt has nothing to name.</p>;
  if (!ownUrl && isOutOfReach(site)) {
    return (
      <Notice tone="warning">
        <p>
          <strong>Search engines can't reach {origin},</strong> so there is no line to paste yet. An administrator can
          set Mapwright's public URL under Settings, or choose a{" "}
          {can(currentScreen().user, "delivery.edit") ? (
            <Link href={sitePath(siteId, "/delivery?open=method")}>delivery method</Link>
          ) : (
            "delivery method"
          )}{" "}
          that puts the files on the site.
        </p>
      </Notice>
    );
  }
  const address = <code>{site.scope.published.origin}/robots.txt</code>;
  return (
    <>
      {robots?.state === "named" ? <p>This is already in {address}:</p> : <p>Add this anywhere in {address}:</p>}
      <CodeBlock label="robots.txt lines">{urls.map((url) => `Sitemap: ${url}`).join("\n")}</CodeBlock>
      {!onSiteHost && isLocalUrl(origin) && (
        <p>
          <small>Search engines can't reach {origin}. The line suits only a private site, such as this one.</small>
        </p>
      )}
    </>
  );
}
