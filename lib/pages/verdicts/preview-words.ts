import { formatCount, plural } from "../../base/words";
import type { ClickTotals } from "../../store/coverage/clicks";
import { sentences } from "../edit-result";
import type { Preview } from "./preview";

/** It takes out a third of the listed URLs, or more. */
export function isDrastic({ leaves, listed }: Preview): boolean {
  return leaves > 0 && leaves * 3 >= listed;
}

/** The warning before URLs with clicks are excluded. Nothing if there are none. */
export function clicksWarning({ urls, clicks }: ClickTotals): string | undefined {
  if (urls === 0) return undefined;
  const these = urls === 1 ? "1 URL that gets" : `${formatCount(urls)} URLs that get`;
  return `This excludes ${these} visitors from Google: ${plural(clicks, "click")} in 28 days.`;
}

/** What a change would do. */
export function describePreview(preview: Preview): string {
  const { leaves, enters, fetched, hints, listed } = preview;
  const outcome = sentences(
    leaves > 0 && `${formatCount(leaves)} of the ${plural(listed, "URL")} in the sitemap would leave it.`,
    isDrastic(preview) && "That is a third or more: make sure that you mean it.",
    enters > 0 && `${plural(enters, "URL")} would enter the sitemap.`,
    fetched > 0 && `${plural(fetched, "URL")} would be fetched, and may then enter the sitemap.`,
    hints > 0 && `${plural(hints, "URL")} would get another priority or change frequency.`,
  );
  return outcome || "No URL would enter or leave the sitemap.";
}

/** What it did, once it is made. Empty if no URL enters or leaves. */
export function describeResult(preview: Preview): string {
  const { leaves, enters, fetched, listed } = preview;
  const takesOut = isDrastic(preview)
    ? `That takes ${formatCount(leaves)} of the ${plural(listed, "URL")} out of the sitemap, a third or more. If you did not mean that, undo it.`
    : `That takes ${plural(leaves, "URL")} out of the sitemap at the next publication.`;
  return sentences(
    leaves > 0 && takesOut,
    clicksWarning(preview.clicked),
    enters > 0 && `That adds ${plural(enters, "URL")} to the sitemap at the next publication.`,
    fetched > 0 && `${plural(fetched, "URL")} will be fetched, and may then enter the sitemap.`,
  );
}
