import * as z from "zod";
import { StatusLinks } from "@/components/admin/list-controls";
import { Screen } from "@/components/admin/screen";
import { FilesForm, GuardForm } from "@/components/files/settings-forms";
import { ExtraFeeds, Sections } from "@/components/files/settings-lists";
import { publicName } from "@/lib/publish/files/layout";
import { definePage } from "@/lib/web/page";
import { currentScreen } from "@/lib/web/screen";

const HELP =
  "Which files are published and what they are called, sitemaps and feeds for parts of the site, and the limits at " +
  "which the guard holds a publication. Changes apply from the next publication.";

const PARTS = [
  { value: "", label: "Files" },
  { value: "sections", label: "Sections" },
  { value: "feeds", label: "Extra feeds" },
  { value: "guard", label: "The guard" },
];

export default definePage({
  permission: "site.settings",
  search: z.object({ status: z.enum(["sections", "feeds", "guard"]).optional() }),
  render({ site, search: { status } }) {
    const { files, guard } = site.settings;
    return (
      <Screen title="File Settings" help={HELP}>
        <StatusLinks screen={currentScreen()} statuses={PARTS} />
        {!status && <FilesForm siteId={site.id} siteName={publicName(site)} files={files} />}
        {status === "sections" && <Sections siteId={site.id} files={files} />}
        {status === "feeds" && <ExtraFeeds siteId={site.id} files={files} />}
        {status === "guard" && <GuardForm siteId={site.id} limits={guard} />}
      </Screen>
    );
  },
});
