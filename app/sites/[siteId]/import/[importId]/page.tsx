import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { NotTaken, Taken } from "@/components/import/preview";
import { sitePath } from "@/lib/base/paths";
import { getImport } from "@/lib/pages/import/imports";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "urls.edit",
  params: z.object({ importId: z.int() }),
  async render({ site, params }) {
    const urlImport = await getImport(site.id, params.importId);
    return (
      <Screen
        title="Import Preview"
        actions={<Link href={sitePath(site.id, "/urls")}>Back to All URLs</Link>}
        help="What was read from your list. Nothing changes until you confirm it. Every line that is not taken is named with its reason; blank lines are passed over."
      >
        <Taken siteId={site.id} urlImport={urlImport} />
        {urlImport.refused > 0 && <NotTaken siteId={site.id} urlImport={urlImport} />}
      </Screen>
    );
  },
});
