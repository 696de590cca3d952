"use client";

import { type ReactNode, useState } from "react";
import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form, SubmitButton } from "@/components/admin/form";
import { Notice } from "@/components/admin/notice";
import { Badge, Panel } from "@/components/admin/panel";
import { formatCount, plural } from "@/lib/base/words";
import type { ReadingPreview } from "@/lib/crawl/date-settings";
import type { SiteSettings } from "@/lib/settings/site-settings";
import styles from "./dates.module.css";
import { saveOrPreview } from "./settings-actions";

function Preview({ preview: { path, title, lines, total, selectorMissed } }: { preview: ReadingPreview }): ReactNode {
  return (
    <Panel title={`What is read from ${path}`}>
      {selectorMissed && (
        <Notice tone="warning">The main content selector names nothing on this page, so it is read as usual.</Notice>
      )}
      <p>
        The title and {plural(total, "block")} of content
        {total > lines.length && `, of which these are the first ${formatCount(lines.length)}`}. The URLs of links and
        pictures stand in ⟨brackets⟩.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it */}
      <section className={styles.lines} aria-label="Title and content" tabIndex={0}>
        <p>
          <strong>
            <bdi>{title || "(No title)"}</bdi>
          </strong>
        </p>
        {lines.map(({ text, isRepeated }, place) => (
          <p key={place} data-repeated={isRepeated || undefined}>
            <bdi>{text}</bdi> {isRepeated && <Badge>On most pages, so it does not count</Badge>}
          </p>
        ))}
      </section>
    </Panel>
  );
}

export function DateSettingsForm({ siteId, settings }: { siteId: number; settings: SiteSettings["dates"] }): ReactNode {
  const [preview, setPreview] = useState<ReadingPreview>();
  const previewButton = (
    <SubmitButton name="intent" value="preview">
      Preview
    </SubmitButton>
  );
  return (
    <>
      <Form
        action={saveOrPreview}
        revision={settings}
        values={{ siteId }}
        buttons={previewButton}
        onDone={setPreview}
        label="lastmod dates"
      >
        <TextField
          name="contentSelector"
          label="Main content"
          defaultValue={settings.contentSelector}
          spellCheck={false}
          description="A CSS selector, such as .entry-content. Leave it empty, and Mapwright finds the content itself."
        />
        <TextareaField
          name="ignoreSelectors"
          label="Parts to ignore"
          defaultValue={settings.ignoreSelectors}
          spellCheck={false}
          description="One CSS selector a line, such as .weather or #latest-offers. Changes there update no lastmod."
        />
        <CheckboxField
          name="trustSharedDates"
          label="Shared dates"
          defaultChecked={settings.trustSharedDates}
          description="Such a date is usually when the site was uploaded, and says nothing about any one page."
        >
          Trust a date from the server or the site's sitemap even when most pages have the same
        </CheckboxField>
        <TextField
          name="page"
          label="Page to preview"
          spellCheck={false}
          description="A URL on the site, or empty for the home page. Preview saves nothing."
        />
      </Form>
      <div aria-live="polite">{preview && <Preview preview={preview} />}</div>
    </>
  );
}
