import type { ReactNode } from "react";
import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { boundsOf } from "@/lib/base/fields";
import { type FileSettings, fileSettings } from "@/lib/sitemaps/file-settings";
import { FILE_KINDS } from "@/lib/sitemaps/kinds";
import { saveFiles } from "./file-actions";

const KINDS: Record<keyof FileSettings["kinds"], [label: string, words: string]> = {
  xml: ["XML sitemaps", "Publish the index and page sitemaps; the next four need this"],
  images: ["Images", "Publish an image sitemap when pages have images"],
  videos: ["Videos", "Publish a video sitemap when pages have videos"],
  news: ["News", "Publish a news sitemap of the last two days' articles"],
  hreflang: ["Languages", "Name each page's translations (hreflang)"],
  text: ["Text", "Publish a plain list of URLs"],
  html: ["HTML", "Publish a sitemap page for people"],
  rss: ["RSS", "Publish an RSS feed of new and changed pages"],
  atom: ["Atom", "Publish an Atom feed of new and changed pages"],
  llms: ["llms.txt", "Publish the main pages with their descriptions, for AI tools"],
};

const ENDINGS: Record<keyof FileSettings["stems"], string> = {
  index: ".xml",
  pages: "-1.xml",
  images: "-1.xml",
  videos: "-1.xml",
  news: "-1.xml",
  text: ".txt",
  html: ".html",
  rss: ".xml",
  atom: ".xml",
  llms: ".txt",
};

export const PATTERN_HINT = "One pattern a line, where * is any run of characters: /blog/*.";

const keys = <Key extends string>(record: Record<Key, unknown>): Key[] => Object.keys(record) as Key[];

export function FilesForm({
  siteId,
  siteName,
  files,
}: {
  siteId: number;
  siteName: string;
  files: FileSettings;
}): ReactNode {
  return (
    <Form action={saveFiles} revision={files} values={{ siteId }} label="Sitemaps and feeds">
      <h3>What is published</h3>
      {keys(KINDS).map((kind) => (
        <CheckboxField key={kind} name={`kinds.${kind}`} label={KINDS[kind][0]} defaultChecked={files.kinds[kind]}>
          {KINDS[kind][1]}
        </CheckboxField>
      ))}
      <CheckboxField name="gzip" label="Compression" defaultChecked={files.gzip}>
        Compress the sitemaps in the index (.xml.gz)
      </CheckboxField>

      <h3>Feeds</h3>
      <TextField name="feedTitle" label="Feed title" defaultValue={files.feedTitle} placeholder={siteName} />
      <TextField
        name="feedSize"
        label="Feed size"
        type="number"
        {...boundsOf(fileSettings.shape.feedSize)}
        unit="latest pages"
        defaultValue={files.feedSize}
      />
      <TextareaField
        name="feedPatterns"
        label="Only these pages"
        rows={2}
        defaultValue={files.feedPatterns}
        description={`${PATTERN_HINT} Leave it empty for the whole site.`}
      />

      <h3>News</h3>
      <TextField
        name="newsName"
        label="Publication name"
        defaultValue={files.newsName}
        description="Exactly as Google News shows it. Leave it empty to take the publisher that each article names."
      />
      <TextareaField
        name="newsPatterns"
        label="Also count as news"
        rows={2}
        defaultValue={files.newsPatterns}
        description={`${PATTERN_HINT} Pages that call themselves a NewsArticle always count.`}
      />

      <h3>File names</h3>
      <p>After a change, the robots.txt lines and any proxy snippet need pasting again.</p>
      {keys(ENDINGS).map((kind) => (
        <TextField
          key={kind}
          name={`stems.${kind}`}
          label={FILE_KINDS[kind].label}
          unit={ENDINGS[kind]}
          defaultValue={files.stems[kind]}
        />
      ))}
    </Form>
  );
}
