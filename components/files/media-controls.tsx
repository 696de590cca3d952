import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { suppliedDetails } from "@/lib/publish/media/choices";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { saveVideoDetails, setMediumExcluded } from "./actions";

interface MediumProps {
  site: Site;
  page: { pageId: number; path: string };
  url: string;
}

export function MediumButton({ site, page, url, exclude }: MediumProps & { exclude: boolean }): ReactNode {
  const values = { siteId: site.id, pageId: page.pageId, url, excluded: exclude };
  return (
    <ActionButton action={setMediumExcluded} values={values} look="link" danger={exclude}>
      {exclude ? "Exclude" : "Include"}
      <span className="visually-hidden"> {displayPath(url)}</span>
    </ActionButton>
  );
}

export function VideoDetailsForm({ site, page, url }: MediumProps): ReactNode {
  const { thumbnailUrl, title, description } = suppliedDetails(site, page.pageId, url);
  return (
    <Form
      action={saveVideoDetails}
      revision={{ thumbnailUrl, title, description }}
      values={{ siteId: site.id, pageId: page.pageId, url }}
      submit="Save Details"
      stacked
    >
      <TextField name="thumbnailUrl" label="Thumbnail URL" defaultValue={thumbnailUrl} />
      <TextField name="title" label="Title" defaultValue={title} />
      <TextareaField
        name="description"
        label="Description"
        rows={2}
        defaultValue={description}
        description="Leave a field empty to use what the page says."
      />
    </Form>
  );
}
