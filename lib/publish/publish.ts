import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { reloadSite, type Site } from "../sites/site";
import type { Difference } from "../store/publish/difference";
import { lastDirtyId } from "../store/publish/dirty-pages";
import { type Hold, heldPublication, setHold } from "../store/publish/holds";
import { draftVersion, liveVersion } from "../store/publish/versions";
import { write } from "../store/transaction";
import { approvalOf } from "./approval";
import { type Draft, withDraft, withPublishLock } from "./draft";
import { stagePages } from "./entries/stage";
import { buildFiles } from "./files/build";
import { draftFiles, filesDiffer } from "./files/draft-files";
import { layoutOf, sameData } from "./files/layout";
import { assertUsableNames } from "./files/names";
import { allowsStylesheet } from "./files/styling";
import { confirmLive, goLive, saveDraft, tidyUp } from "./finish";
import { checkDraft } from "./guard/check";
import { newGuardNotes } from "./guard/facts";
import { canForce } from "./guard/guard";
import type { EarlierOutput } from "./guard/output-facts";
import { guardStateOf } from "./guard/output-state";
import { fileRecords, type PublishedFile, publishedFile } from "./versions/versions";

export interface Publication {
  outcome: "published" | "unchanged" | "held";
  /** The version that is live afterwards, and its files. */
  version: number | null;
  files: PublishedFile[];
  /** Why it was held, or would have been without `force`. */
  holds: Hold[];
  difference: Difference;
}

interface PublishOptions {
  actor: Actor;
  force?: boolean;
  /** From the preview that the editor saw. If the publication would be another, that becomes the preview instead. */
  approval?: string;
  signal?: AbortSignal;
  /** What is in the folder that the files will go to. The guard compares with it unless a stored version wrote it. */
  output?: EarlierOutput;
  /** Runs unless the publication is held, also when nothing changed. It may throw to cancel. */
  beforeLive?: (files: PublishedFile[], guardState: string) => Promise<void>;
}

/** Builds a draft from the site as it is stored now, and passes it to `decide` with the guard's reasons to hold it. */
function withCheckedDraft<T>(
  given: Site,
  { output, signal }: Pick<PublishOptions, "output" | "signal">,
  decide: (draft: Draft, holds: Hold[]) => Promise<T>,
): Promise<T> {
  return withPublishLock(given.id, signal, () => {
    const site = reloadSite(given);
    const previewed = draftVersion(site.id);
    const previewedFiles = previewed && fileRecords(site.id, previewed.number);
    const layout = layoutOf(site, (liveVersion(site.id) ?? previewed)?.layout.since);
    const styled = allowsStylesheet(site);
    return withDraft({ siteId: site.id, layout, styled, signal, previewedFiles }, async (draft) => {
      assertUsableNames(draft.layout);
      const notes = newGuardNotes(site.scope.folder);
      await stagePages(site, draft, notes);
      const holds = await checkDraft(site, draft, notes, output);
      if (canForce(holds)) await buildFiles(draft, "site");
      return decide(draft, holds);
    });
  });
}

function isUnchanged(draft: Draft): boolean {
  return draft.live !== undefined && !draft.entriesDiffer && !filesDiffer(draft);
}

async function hold(draft: Draft, holds: Hold[], actor: Actor): Promise<void> {
  const { siteId } = draft;
  const isNew = !sameData(heldPublication(siteId)?.holds, holds);
  await write(() => {
    saveDraft(draft, holds);
    setHold(siteId, holds, draft.difference);
  });
  const summary = `Publishing was held. ${holds.map(({ message }) => message).join(" ")}`;
  await tidyUp(siteId, async () => isNew && recordActivity({ siteId, actor, kind: "held", summary }));
}

/** Leaves a draft for editors to look at, or none when it would be the same as the live version. */
async function keepAsPreview(draft: Draft, holds: Hold[]): Promise<void> {
  await write(() => {
    saveDraft(draft, holds);
    if (heldPublication(draft.siteId)) setHold(draft.siteId, holds, draft.difference);
  });
  await (isUnchanged(draft) ? confirmLive(draft) : tidyUp(draft.siteId));
}

/** Publishes the site's listed pages as a new version, unless nothing changed or the guard holds it. */
export async function publishSite(site: Site, options: PublishOptions): Promise<Publication> {
  const { actor, force = false, approval, beforeLive } = options;
  const publication = await withCheckedDraft(site, options, async (draft, holds): Promise<Publication | undefined> => {
    const { difference, live } = draft;
    const asBefore = { version: live?.number ?? null, files: draft.liveFiles.map(publishedFile), holds, difference };
    if (holds.length > 0 && !(force && canForce(holds))) {
      await hold(draft, holds, actor);
      return { ...asBefore, outcome: "held" };
    }
    if (
      approval !== undefined &&
      !isUnchanged(draft) &&
      approval !== approvalOf(draftFiles(draft), draft.layout, holds)
    ) {
      await keepAsPreview(draft, holds);
      return undefined;
    }
    const files = draftFiles(draft).map(publishedFile);
    await beforeLive?.(files, guardStateOf(reloadSite(site), draft));
    const liftHold = (): void => setHold(site.id, [], difference);
    if (isUnchanged(draft)) {
      await write(liftHold);
      await confirmLive(draft);
      return { ...asBefore, outcome: "unchanged" };
    }
    await goLive(draft, { actor, cause: holds.length > 0 ? "force" : "publish", holds, alongside: liftHold });
    return { outcome: "published", version: draft.number, files, holds, difference };
  });
  // Thrown only here, since an error while the draft is open would discard it.
  if (!publication) throw new AppError("preview-outdated");
  return publication;
}

/** Builds what publishing now would give, and publishes nothing. */
export function previewSite(site: Site, options: { signal?: AbortSignal } = {}): Promise<void> {
  return withCheckedDraft(site, options, keepAsPreview);
}

/** Whether the draft, or with none the live version, still shows what publishing now would give. */
export function previewIsCurrent(site: Site): boolean {
  const version = draftVersion(site.id) ?? liveVersion(site.id);
  return (
    version !== undefined &&
    lastDirtyId(site.id) <= version.lastDirtyId &&
    (version.newsUntil ?? Number.POSITIVE_INFINITY) > Date.now() &&
    sameData(version.layout, layoutOf(site, version.layout.since))
  );
}
