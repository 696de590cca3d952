import * as z from "zod";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { Groups } from "@/components/cleanup/groups";
import { previewPath } from "@/components/cleanup/links";
import { Offer } from "@/components/cleanup/offer";
import { CheckProgress } from "@/components/urls/check-progress";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { GROUP_STATES } from "@/lib/pages/cleanup/groups";
import { definePage } from "@/lib/web/page";

const help = (
  <>
    <p>
      Clean-up compares a site’s pages at each crawl, and excludes those that only repeat another page or are a tool.
      Once a few URLs of a kind have all proved so, the rest are not fetched. Keep a group, or open it to keep one URL:
      what was not fetched is then fetched.
    </p>
    <p>
      Where it is in doubt, it only makes a suggestion. Applying one also excludes the URLs that later crawls add to its
      group.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  search: z.object({ status: z.enum(GROUP_STATES).default("removed") }),
  render({ site, user, search }) {
    const { enabled } = site.settings.cleanup;
    const mayEdit = can(user, "urls.edit");
    const actions = enabled && (
      <>
        <Link look="button" href={sitePath(site.id, "/cleanup/parameters")}>
          Parameters
        </Link>
        <Link look="button" href={sitePath(site.id, "/cleanup/advice")}>
          Recommendations
        </Link>
        {mayEdit && (
          <Link look="button" href={previewPath(site.id, { change: "off" })}>
            Turn Off
          </Link>
        )}
      </>
    );
    return (
      <Screen title="Clean-up" help={help} actions={actions}>
        <CheckProgress siteId={site.id} />
        <p>
          {enabled ? "Clean-up is on. It excludes" : "Clean-up is off. It would exclude"} other views of a page, and
          tools such as sign-in forms.
        </p>
        <Deferred>
          {enabled ? (
            <Groups site={site} status={search.status} mayEdit={mayEdit} />
          ) : (
            <Offer site={site} mayEdit={mayEdit} />
          )}
        </Deferred>
      </Screen>
    );
  },
});
