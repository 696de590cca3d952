import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import type { Version } from "@/lib/store/publish/versions";
import { restore } from "./version-actions";

export function versionName({ number, state }: Pick<Version, "number" | "state">): string {
  return state === "draft" ? "The preview" : `Version ${number}`;
}

export function versionCause({ cause, restoredFrom }: Version): string {
  return {
    publish: "Published",
    force: "Published despite the safety check",
    refresh: "Exclusions, old news or URLs updated",
    restore: `Version ${restoredFrom} restored`,
  }[cause];
}

export function RestoreButton({ version: { siteId, number } }: { version: Version }): ReactNode {
  const confirm = {
    title: `Restore version ${number}?`,
    message:
      "Its sitemaps go live again, less what has been excluded since. Automatic publishing pauses until an editor resumes it.",
    label: "Restore",
  };
  return (
    <ActionButton action={restore} values={{ siteId, number }} confirm={confirm}>
      Restore
    </ActionButton>
  );
}
