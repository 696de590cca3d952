import GetForm from "next/form";
import type { ReactNode } from "react";
import styles from "@/components/urls/urls.module.css";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";

export function CheckForm({ site, url }: { site: Site; url: string }): ReactNode {
  return (
    <GetForm action={sitePath(site.id, "/check")} prefetch={false} className={styles.ask}>
      <label htmlFor="url">URL</label>
      <input key={url} id="url" name="url" defaultValue={url} placeholder={`${site.url}a-page/`} inputMode="url" />
      <button type="submit" data-look="primary">
        Check
      </button>
    </GetForm>
  );
}
