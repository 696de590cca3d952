import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import type { PreviewState } from "@/lib/publish/jobs";
import { previewAgain } from "./actions";

/** Says when the preview is behind the site, and loads the screen again until it is not. */
export function PreviewNotice({ siteId, preview }: { siteId: number; preview: PreviewState }): ReactNode {
  if (preview.state === "current") return null;
  if (preview.state === "failed") {
    return (
      <Notice problem={preview.problem}>
        <Toolbar>
          <ActionButton action={previewAgain} values={{ siteId }}>
            Try the Preview Again
          </ActionButton>
        </Toolbar>
      </Notice>
    );
  }
  const building = preview.state === "building";
  return (
    <Notice>
      <p>
        {building ? "Bringing the preview up to date…" : "A crawl is running. The preview catches up when it ends."}
      </p>
      <AutoRefresh every={building ? 700 : 3000} />
    </Notice>
  );
}
