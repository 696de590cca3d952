"use client";

import { type ReactNode, useState } from "react";
import { ChoiceField, SelectField } from "@/components/admin/fields";
import { Form, SubmitButton } from "@/components/admin/form";
import { Toolbar } from "@/components/admin/panel";
import { plural } from "@/lib/base/words";
import type { DefaultPart } from "@/lib/pipeline/defaults/plan";
import type { DefaultsPreview, SiteChanges } from "@/lib/pipeline/defaults/preview";
import { applySiteDefaults } from "./actions";
import styles from "./portfolio.module.css";

const PARTS: Record<DefaultPart, string> = {
  rules: "Rules",
  schedule: "Schedule",
  engines: "Search engines",
  recipients: "Alert recipients",
};

function Changes({ name, changes, sitemap, notes }: SiteChanges): ReactNode {
  return (
    <li>
      <strong>{name}</strong>
      <div>
        {changes.length === 0 && <p>No change.</p>}
        {changes.map(({ label, text }) => (
          <p key={label}>
            <small>{label}:</small> {text}
          </p>
        ))}
        {sitemap && (
          <p>
            <small>Sitemap:</small> <span className={sitemap.risky ? styles.risky : undefined}>{sitemap.text}</span>
          </p>
        )}
        {notes.map((note) => (
          <p key={note}>
            <small>{note}</small>
          </p>
        ))}
      </div>
    </li>
  );
}

function summarize(changing: SiteChanges[]): string {
  if (changing.length === 0) return "The defaults would change nothing on these sites.";
  const total = (effect: "leaves" | "enters"): string =>
    plural(
      changing.reduce((sum, { sitemap }) => sum + (sitemap?.[effect] ?? 0), 0),
      "URL",
    );
  const urls = changing.some(({ sitemap }) => sitemap)
    ? ` ${total("leaves")} would leave their sitemaps, and ${total("enters")} would enter.`
    : "";
  return `${plural(changing.length, "site")} would change.${urls}`;
}

interface ApplyFormProps {
  sites: { id: number; name: string }[];
  tags: string[];
  /** The sites that were ticked in All Sites. */
  selected: number[];
}

export function ApplyForm({ sites, tags, selected }: ApplyFormProps): ReactNode {
  const first = selected.length > 0 ? "chosen" : "all";
  const [which, setWhich] = useState<string>(first);
  const [preview, setPreview] = useState<DefaultsPreview>();
  const changing = preview?.sites.filter(({ changes }) => changes.length > 0) ?? [];
  const ways = [
    { value: "all", label: "All sites" },
    ...(tags.length > 0 ? [{ value: "tag", label: "Sites with a tag" }] : []),
    { value: "chosen", label: "Sites that I choose" },
  ];
  return (
    <Form action={applySiteDefaults} submit={false} onDone={setPreview} onChange={() => setPreview(undefined)}>
      <ChoiceField name="which" label="Apply to" options={ways} defaultValue={first} onChange={setWhich} />
      {which === "tag" && <SelectField name="tag" label="Tag" options={tags} />}
      <div hidden={which !== "chosen"}>
        <ChoiceField
          name="siteIds"
          label="Sites"
          options={sites.map(({ id, name }) => ({ value: id, label: name }))}
          defaultValue={selected}
        />
      </div>
      <ChoiceField
        name="parts"
        label="Parts"
        options={Object.entries(PARTS).map(([value, label]) => ({ value, label }))}
        defaultValue={Object.keys(PARTS)}
      />
      <Toolbar>
        <SubmitButton look={preview ? undefined : "primary"}>Preview Changes</SubmitButton>
      </Toolbar>
      <p aria-live="polite">{preview && <strong>{summarize(changing)}</strong>}</p>
      {preview && (
        <ul className={styles.preview} aria-label="Changes to each site">
          {preview.sites.map((site) => (
            <Changes key={site.id} {...site} />
          ))}
        </ul>
      )}
      {preview && changing.length > 0 && (
        <Toolbar>
          <SubmitButton look="primary" name="approval" value={preview.approval}>
            Apply to {plural(changing.length, "Site")}
          </SubmitButton>
        </Toolbar>
      )}
    </Form>
  );
}
