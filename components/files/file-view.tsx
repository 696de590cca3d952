import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Tabs } from "@/components/admin/panel";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatBytes } from "@/lib/base/words";
import { fileText, type OpenFile } from "@/lib/publish/versions/contents";
import { FILE_KINDS, type FileKind } from "@/lib/sitemaps/kinds";
import type { OmissionKind } from "@/lib/sitemaps/omissions";
import type { Site } from "@/lib/sites/site";
import { liveNumber } from "@/lib/store/publish/versions";
import { currentScreen, screenHref } from "@/lib/web/screen";
import { ContentsView } from "./contents-view";
import { fileCount } from "./file-table";
import styles from "./files.module.css";
import { LanguageMatrix } from "./language-matrix";
import { OmissionLinks } from "./omission-links";
import { SourceView } from "./source-view";

export const VIEWS = ["page", "contents", "languages", "source"] as const;
type View = (typeof VIEWS)[number];

const LABELS: Record<View, string> = { page: "Page", contents: "Contents", languages: "Languages", source: "Source" };

/** For the kinds that have more or less than contents and source. The first is the default. */
const VIEWS_OF: Partial<Record<FileKind, View[]>> = {
  key: ["source"],
  pages: ["contents", "languages", "source"],
  html: ["page", "contents", "source"],
};
const OMISSIONS_OF: Partial<Record<FileKind, OmissionKind>> = { pages: "hreflang", images: "images", videos: "videos" };

interface FileViewProps {
  site: Site;
  open: OpenFile;
  /** The version asked for; absent in the preview. */
  pinned: number | undefined;
  view: View | undefined;
}

function versionState({ siteId, number, state }: OpenFile["version"]): string {
  if (state === "draft") return "not published yet";
  return number === liveNumber(siteId) ? `in the current version, ${number}` : `in version ${number}`;
}

export function FileView({ site, open, pinned, view }: FileViewProps): ReactNode {
  const screen = currentScreen();
  const { file, version } = open;
  const views = VIEWS_OF[file.kind] ?? ["contents", "source"];
  const shown = views.find((one) => one === view) ?? views[0];
  const omissions = pinned === undefined && OMISSIONS_OF[file.kind];
  const editable = pinned === undefined && can(screen.user, "urls.edit");
  return (
    <>
      <p>
        {FILE_KINDS[file.kind].label}: {fileCount(file)}, {formatBytes(file.bytes)}, {versionState(version)}.{" "}
        <Link href={sitePath(site.id, pinned === undefined ? "/sitemaps" : `/versions/${pinned}`)}>All Sitemaps</Link>
      </p>
      {omissions && <OmissionLinks siteId={site.id} only={omissions} />}
      <Tabs
        label="Views"
        items={views.map((one) => ({
          label: LABELS[one],
          href: screenHref(screen, { view: one }),
          current: one === shown,
        }))}
      />
      {shown === "page" && (
        <iframe className={styles.frame} title={`Preview of ${file.name}`} sandbox="" srcDoc={fileText(file)} />
      )}
      {shown === "contents" && (
        <ContentsView site={site} open={open} window={screen.list} pinned={pinned} editable={editable} />
      )}
      {shown === "languages" && <LanguageMatrix open={open} window={screen.list} />}
      {shown === "source" && <SourceView file={file} page={screen.list.page} />}
    </>
  );
}
