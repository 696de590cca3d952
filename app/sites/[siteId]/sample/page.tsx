import { notFound } from "next/navigation";
import * as z from "zod";
import { ExternalLink } from "@/components/admin/external";
import { SelectField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Columns, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { sitePath } from "@/lib/base/paths";
import { type DatedPage, SAMPLE_SECTIONS, samplePages } from "@/lib/sample/pages";
import { displayPath } from "@/lib/urls/identity";
import { definePage } from "@/lib/web/page";
import { saveSamplePage } from "./actions";

const HELP =
  "This stands in for the bakery's own editor. Change a word or add a page: Mapwright crawls again, and you can watch that one change go into the sitemaps and out to the stand-ins.";

export default definePage({
  permission: "urls.edit",
  search: z.object({ path: z.string().optional() }),
  render({ site, search }) {
    if (!site.sample) notFound();
    const pages = samplePages();
    const page = pages.find(({ path }) => path === search.path);
    const columns: Column<DatedPage>[] = [
      {
        key: "title",
        label: "Page",
        cell: ({ path, title }) => <Link href={sitePath(site.id, "/sample", { path })}>{title}</Link>,
      },
      {
        key: "path",
        label: "URL",
        cell: ({ path }) => <ExternalLink href={site.scope.origin + path}>{displayPath(path)}</ExternalLink>,
      },
    ];
    return (
      <Screen
        title="Sample Site's Pages"
        help={HELP}
        add={page && { label: "Add Page", href: sitePath(site.id, "/sample") }}
      >
        <p>Choose a page to edit it, or add a new one. Mapwright then crawls the site again.</p>
        <Columns>
          <Panel title={page ? `Edit ${displayPath(page.path)}` : "Add a page"}>
            <Form
              key={page?.path}
              action={saveSamplePage}
              values={{ siteId: site.id, path: page?.path }}
              submit="Save Page"
              stacked
            >
              {!page && <SelectField name="section" label="Section" options={SAMPLE_SECTIONS} />}
              <TextField name="title" label="Title" defaultValue={page?.title} />
              <TextareaField name="text" label="Text" rows={6} defaultValue={page?.text} />
            </Form>
          </Panel>
          <div>
            <ListTable label="Pages" columns={columns} rows={pages} rowId={({ path }) => path} empty={null} />
          </div>
        </Columns>
      </Screen>
    );
  },
});
