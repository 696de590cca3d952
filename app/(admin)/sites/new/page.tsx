import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { AddSitesForm } from "@/components/portfolio/add-sites-form";
import { ImportResults } from "@/components/portfolio/import-results";
import { SampleButton } from "@/components/sites/sample-button";
import { getSiteImport } from "@/lib/pipeline/import-sites";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      Mapwright reads a site as a visitor would, so it works whatever the site is built with. A new site gets the{" "}
      <Link href="/sites/defaults">Site Defaults</Link>, and its first crawl starts. Nothing is published, and no search
      engine is told, until you say so.
    </p>
    <p>A site that is here already is not added again. It only gets the tags.</p>
  </>
);

export default definePage({
  permission: "sites.add",
  search: z.object({ list: z.int().optional() }),
  render({ search: { list: listId } }) {
    if (listId !== undefined) {
      const list = getSiteImport(listId);
      const skipped = list.lines.flatMap(({ text, outcome }) => (outcome.state === "refused" ? text : []));
      return (
        <Screen title="Add Sites" help={HELP}>
          <ImportResults listId={listId} list={list} />
          <h2>{skipped.length > 0 ? "Correct the skipped lines, or add more" : "Add more"}</h2>
          <AddSitesForm key={listId} lines={skipped} tags={list.tags} />
        </Screen>
      );
    }
    return (
      <Screen title="Add Sites" help={HELP}>
        <AddSitesForm />
        <h2>Just looking?</h2>
        <p>The sample is a made-up bakery on this computer, with stand-ins for the search engines.</p>
        <SampleButton />
      </Screen>
    );
  },
});
