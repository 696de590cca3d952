import { type ReactNode, Suspense } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { formatCount } from "@/lib/base/words";
import { feedName } from "@/lib/publish/files/names";
import { sectionSizes } from "@/lib/publish/files/pattern-use";
import type { FileSettings } from "@/lib/sitemaps/file-settings";
import { removeItem, saveFeed, saveSection } from "./file-actions";
import { PATTERN_HINT } from "./files-form";

type Section = FileSettings["sections"][number];
type ExtraFeed = FileSettings["extraFeeds"][number];

interface ListProps {
  siteId: number;
  files: FileSettings;
}

const NAME_HINT = "Small letters, digits and hyphens. It becomes part of the file's name.";

function RemoveButton(values: { siteId: number; list: "sections" | "extraFeeds"; name: string }): ReactNode {
  const message = "Its files leave the site at the next publication.";
  return (
    <ActionButton
      action={removeItem}
      values={values}
      danger
      confirm={{ title: `Remove ${values.name}?`, message, label: "Remove" }}
    >
      Remove
    </ActionButton>
  );
}

async function SectionSize({ sizes, index }: { sizes: Promise<number[]>; index: number }): Promise<ReactNode> {
  const size = (await sizes)[index] ?? 0;
  return size > 0 ? formatCount(size) : <Badge tone="warning">None, so no file</Badge>;
}

export function Sections({ siteId, files }: ListProps): ReactNode {
  const sizes = sectionSizes(siteId, files.sections);
  const form = (section?: Section): ReactNode => (
    <Form
      action={saveSection}
      revision={section}
      values={{ siteId, replaces: section?.name }}
      submit={section ? "Save Section" : "Add Section"}
      reset={!section}
    >
      <TextField name="name" label="Section name" defaultValue={section?.name} description={NAME_HINT} />
      <TextareaField
        name="patterns"
        label="Pages"
        rows={2}
        defaultValue={section?.patterns ?? []}
        description={PATTERN_HINT}
      />
    </Form>
  );
  const columns: Column<Section>[] = [
    { key: "name", label: "File", cell: ({ name }) => <strong>{`${files.stems.pages}-${name}-1.xml`}</strong> },
    { key: "patterns", label: "Pages", cell: ({ patterns }) => patterns.join(", ") },
    {
      key: "size",
      label: "URLs",
      numeric: true,
      cell: (section) => (
        <Suspense fallback="Counting…">
          <SectionSize sizes={sizes} index={files.sections.indexOf(section)} />
        </Suspense>
      ),
    },
  ];
  return (
    <>
      <ListTable<Section>
        label="Sections"
        columns={columns}
        rows={files.sections}
        rowId={({ name }) => name}
        quickEdit={form}
        rowActions={({ name }) => <RemoveButton siteId={siteId} list="sections" name={name} />}
        empty="No sections: all pages share one run of sitemaps."
      />
      <h3>Add a section</h3>
      {form()}
    </>
  );
}

export function ExtraFeeds({ siteId, files }: ListProps): ReactNode {
  const form = (feed?: ExtraFeed): ReactNode => (
    <Form
      action={saveFeed}
      revision={feed}
      values={{ siteId, replaces: feed?.name }}
      submit={feed ? "Save Feed" : "Add Feed"}
      reset={!feed}
    >
      <TextField name="name" label="Feed name" defaultValue={feed?.name} description={NAME_HINT} />
      <TextField name="title" label="Title" defaultValue={feed?.title} />
      <TextareaField
        name="patterns"
        label="Pages"
        rows={2}
        defaultValue={feed?.patterns ?? []}
        description={PATTERN_HINT}
      />
      <TextField
        name="language"
        label="Language"
        defaultValue={feed?.language}
        description="A code such as de, which takes in de-CH too. Leave it empty for all languages."
      />
    </Form>
  );
  const names = (name: string): string =>
    (["rss", "atom"] as const)
      .flatMap((kind) => (files.kinds[kind] ? feedName(files.stems[kind], name) : []))
      .join(", ");
  const columns: Column<ExtraFeed>[] = [
    { key: "name", label: "Files", cell: ({ name }) => <strong>{names(name) || name}</strong> },
    { key: "title", label: "Title", cell: ({ title }) => title || "—" },
    { key: "patterns", label: "Pages", cell: ({ patterns }) => patterns.join(", ") || "All" },
    { key: "language", label: "Language", cell: ({ language }) => language || "All" },
  ];
  return (
    <>
      <ListTable<ExtraFeed>
        label="Extra feeds"
        columns={columns}
        rows={files.extraFeeds}
        rowId={({ name }) => name}
        quickEdit={form}
        rowActions={({ name }) => <RemoveButton siteId={siteId} list="extraFeeds" name={name} />}
        empty="No extra feeds."
      />
      <h3>Add a feed</h3>
      {form()}
    </>
  );
}
