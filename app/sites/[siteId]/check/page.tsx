import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { CheckForm } from "@/components/check/check-form";
import { RobotsTester } from "@/components/check/robots-tester";
import { UrlReport } from "@/components/check/url-report";
import { sitePath } from "@/lib/base/paths";
import { definePage } from "@/lib/web/page";

const HELP = `Paste any URL, in full or as a path. “On the site now” asks the site and stores nothing; the other boxes say
when they learned what they show. Below them you can try a change to robots.txt before you make it: a crawler obeys the group
that names it, or else the one for *. Of the lines that match a URL the longest decides, and Allow wins a tie. A final slash, a capital letter or a parameter makes a different URL.`;

export default definePage({
  permission: "site.view",
  search: z.object({ url: z.string().trim().default(""), robots: z.literal("open").optional() }),
  render: ({ site, user, search: { url, robots } }) => (
    <Screen title="Check a URL" help={HELP} actions={<Link href={sitePath(site.id, "/urls")}>Back to All URLs</Link>}>
      <CheckForm site={site} url={url} />
      {url ? (
        <UrlReport site={site} user={user} url={url} />
      ) : (
        <p>See what the site, the sitemap and the search engines say of any URL.</p>
      )}
      <details open={robots === "open"}>
        <summary>Try a change to robots.txt</summary>
        <RobotsTester siteId={site.id} text={site.robotsTxt} agent={site.settings.listing.robotsAgent} url={url} />
      </details>
    </Screen>
  ),
});
