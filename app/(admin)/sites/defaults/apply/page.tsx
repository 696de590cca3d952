import * as z from "zod";
import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ApplyForm } from "@/components/portfolio/apply-form";
import { distinctTags } from "@/lib/sites/tags";
import { siteChoices } from "@/lib/status/site-list";
import { definePage } from "@/lib/web/page";

const HELP =
  "Rules, engines and recipients are added to each site’s own, and none of its own is removed. Its own rules come first, so they win. The schedule is replaced, but each site keeps its time of day. Only what the preview shows is done; if anything has changed since, you get a new preview instead.";

export default definePage({
  permission: "settings.manage",
  search: z.object({ sites: z.string().default("") }),
  async render({ user, search }) {
    const sites = await siteChoices(user);
    const selected = sites.map(({ id }) => id).filter((id) => search.sites.split("-").includes(String(id)));
    return (
      <Screen title="Apply Site Defaults" help={HELP}>
        {sites.length === 0 ? (
          <EmptyState title="No sites yet">
            <p>
              Each site that you <Link href="/sites/new">add</Link> gets the defaults.
            </p>
          </EmptyState>
        ) : (
          <>
            <p>
              Give sites the saved <Link href="/sites/defaults">Site Defaults</Link>. They keep their own rules and
              recipients.
            </p>
            <ApplyForm sites={sites} tags={distinctTags(sites.map(({ tags }) => tags))} selected={selected} />
          </>
        )}
      </Screen>
    );
  },
});
