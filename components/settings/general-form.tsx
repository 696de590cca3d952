import type { ReactNode } from "react";
import { FormRow, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { TimeZoneField } from "@/components/admin/time-zone-field";
import type { Site } from "@/lib/sites/site";
import { tagsOf } from "@/lib/sites/tags";
import { displayPath } from "@/lib/urls/identity";
import { generalRevision } from "@/lib/web/form-revisions";
import { saveGeneralSettings, savePublicUrl } from "./general-actions";

export function GeneralForm({ site }: { site: Site }): ReactNode {
  const { timeZone, publicUrl } = site.settings.general;
  return (
    <Form action={saveGeneralSettings} revision={generalRevision(site)} values={{ siteId: site.id }} label="General">
      <TextField name="name" label="Site name" defaultValue={site.name} description="Also the title of its feeds." />
      <FormRow label="URL">
        <code>{displayPath(site.url)}</code>
        {publicUrl && (
          <>
            , published as <code>{displayPath(publicUrl)}</code>
          </>
        )}
      </FormRow>
      <TextField
        name="tags"
        label="Tags"
        defaultValue={tagsOf(site.id).join(", ")}
        description="Put commas between them."
      />
      <TimeZoneField zone={timeZone} description="For the schedule, and for dates on pages that name no zone." />
    </Form>
  );
}

export function StagingForm({ site }: { site: Site }): ReactNode {
  return (
    <Form action={savePublicUrl} revision={generalRevision(site)} values={{ siteId: site.id }} label="Staging copy">
      <TextField
        name="publicUrl"
        label="Published as"
        inputMode="url"
        defaultValue={site.settings.general.publicUrl}
        description={`If ${displayPath(site.url)} is a staging or back-end copy, the public URL that the sitemaps should use.`}
      />
    </Form>
  );
}
