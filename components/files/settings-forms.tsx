import { Fragment, type ReactNode } from "react";
import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { boundsOf } from "@/lib/base/fields";
import { type GuardSettings, guardSettings } from "@/lib/settings/guard-settings";
import { type FileSettings, fileSettings } from "@/lib/sitemaps/file-settings";
import { FILE_KINDS } from "@/lib/sitemaps/kinds";
import { saveFiles, saveGuard } from "./settings-actions";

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

const SHARE = "% of the published URLs";

const LIMITS: Record<string, [name: keyof GuardSettings, label: string, unit: string][]> = {
  "Hold a large loss, at once or over 7 days": [
    ["lossPercent", "More than", SHARE],
    ["lossUrls", "And at least", "URLs"],
    ["heavyLossPercent", "Or more than", SHARE],
    ["heavyLossUrls", "And at least", "URLs"],
    ["massLossUrls", "Or any loss of", "URLs or more"],
  ],
  "Hold a loss in one top-level folder or language": [
    ["partPercent", "More than", "% of its URLs"],
    ["partUrls", "If it has", "URLs or more"],
  ],
  "Hold a loss to one new page, such as a maintenance or sign-in page": [
    ["onePagePercent", "At least", SHARE],
    ["onePageUrls", "And at least", "URLs"],
  ],
  "Hold many new dates": [
    ["redatePercent", "On more than", SHARE],
    ["redateUrls", "And at least", "URLs"],
  ],
  "Hold sudden growth": [
    ["growthFactor", "To", "times as many URLs"],
    ["growthUrls", "And by at least", "URLs"],
  ],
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
    <Form action={saveFiles} revision={files} values={{ siteId }} label="Files">
      <h2>What is published</h2>
      {keys(KINDS).map((kind) => (
        <CheckboxField key={kind} name={`kinds.${kind}`} label={KINDS[kind][0]} defaultChecked={files.kinds[kind]}>
          {KINDS[kind][1]}
        </CheckboxField>
      ))}
      <CheckboxField name="gzip" label="Compression" defaultChecked={files.gzip}>
        Compress the sitemaps in the index (.xml.gz)
      </CheckboxField>

      <h2>Feeds</h2>
      <TextField name="feedTitle" label="Feed title" defaultValue={files.feedTitle} placeholder={siteName} />
      <TextField
        name="feedSize"
        label="Feed size"
        type="number"
        {...boundsOf(fileSettings.shape.feedSize)}
        unit="latest pages"
        defaultValue={files.feedSize}
        description="Pages of the last two days, and those new or changed since the previous publication, are added up to 1,000."
      />
      <TextareaField
        name="feedPatterns"
        label="Only these pages"
        rows={2}
        defaultValue={files.feedPatterns}
        description={`${PATTERN_HINT} Leave it empty for the whole site.`}
      />

      <h2>News</h2>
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

      <h2>File names</h2>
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

export function GuardForm({ siteId, limits }: { siteId: number; limits: GuardSettings }): ReactNode {
  return (
    <Form action={saveGuard} revision={limits} values={{ siteId }} label="The guard">
      <p>
        A publication that reaches one of these limits waits for an editor. What editors exclude, add or date does not
        count. An empty sitemap is never published.
      </p>
      {Object.entries(LIMITS).map(([heading, fields]) => (
        <Fragment key={heading}>
          <h2>{heading}</h2>
          {fields.map(([name, label, unit]) => (
            <TextField
              key={name}
              name={name}
              label={label}
              unit={unit}
              type="number"
              step="any"
              {...boundsOf(guardSettings.shape[name])}
              defaultValue={limits[name]}
            />
          ))}
        </Fragment>
      ))}
    </Form>
  );
}
