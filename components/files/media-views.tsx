import type { ReactNode } from "react";
import { ExternalImage, ExternalLink } from "@/components/admin/external";
import { Panel } from "@/components/admin/panel";
import { plural, shorten } from "@/lib/base/words";
import { listOf } from "@/lib/publish/entries/entries";
import type { FileEntry } from "@/lib/publish/versions/contents";
import { videoAddress } from "@/lib/sitemaps/media";
import type { ListedVideo } from "@/lib/sitemaps/urlset";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import styles from "./files.module.css";
import { MediumButton, VideoDetailsForm } from "./media-controls";
import { PageCell } from "./page-cell";

interface MediaViewProps {
  site: Site;
  entries: FileEntry[];
  editable: boolean;
}

function fileName(url: string): string {
  return displayPath(url.split("?")[0]?.split("/").at(-1) || url);
}

function duration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function ImageGrid({ site, entries, editable }: MediaViewProps): ReactNode {
  return entries.map((entry) => {
    const images = listOf<string>(entry.images);
    return (
      <Panel
        key={entry.pageId}
        title={<PageCell siteId={site.id} page={entry} />}
        aside={<small className={styles.count}>{plural(images.length, "image")}</small>}
      >
        <ul className={styles.images}>
          {images.map((url) => (
            <li key={url}>
              <ExternalImage src={url} alt="" size={140} />
              <ExternalLink href={url}>{shorten(fileName(url), 40)}</ExternalLink>
              {editable && <MediumButton site={site} page={entry} url={url} exclude />}
            </li>
          ))}
        </ul>
      </Panel>
    );
  });
}

export function VideoCards({ site, entries, editable }: MediaViewProps): ReactNode {
  const videos = entries.flatMap((entry) =>
    listOf<ListedVideo>(entry.videos).map((video) => ({ entry, video, url: videoAddress(video) ?? "" })),
  );
  return (
    <ul className={styles.videos} aria-label="Videos">
      {videos.map(({ entry, video, url }) => (
        <li key={`${entry.pageId} ${url}`}>
          <ExternalImage src={video.thumbnailUrl} alt="" size={320} />
          <h2>{video.title}</h2>
          <p>{shorten(video.description, 200)}</p>
          <p>
            <ExternalLink href={url}>{video.contentUrl ? "Video file" : "Player"}</ExternalLink>
            {video.seconds && <small> · {duration(video.seconds)}</small>}
          </p>
          <PageCell siteId={site.id} page={entry} />
          {editable && (
            <>
              <details>
                <summary>Edit details</summary>
                <VideoDetailsForm site={site} page={entry} url={url} />
              </details>
              <MediumButton site={site} page={entry} url={url} exclude />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
