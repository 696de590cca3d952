import * as z from "zod";
import type { Actor } from "../activity/record";
import { AppError, isAppError } from "../base/errors";
import { shorten } from "../base/words";
import { checkSelector } from "../extract/html/selectors";
import { locateTypedUrl } from "../pages/input/typed-url";
import { recordSettingsChange } from "../sites/settings-log";
import { type Site, updateSettings } from "../sites/site";
import { displayPath } from "../urls/identity";
import { previewPage } from "./preview";

const MOST_LINES = 300;
const LONGEST_LINE = 2000;

const selector = z.string().trim().max(500, "A selector can have up to 500 characters.");

export const dateSettingsForm = z.object({
  contentSelector: selector,
  ignoreSelectors: z.array(selector).max(50, "Give up to 50 selectors."),
  trustSharedDates: z.boolean(),
});
type DateSettings = z.infer<typeof dateSettingsForm>;

/** What a pair of selectors reads from one page. */
export interface ReadingPreview {
  path: string;
  title: string;
  lines: { text: string; isRepeated: boolean }[];
  total: number;
  /** The content selector names nothing on this page. */
  selectorMissed: boolean;
}

async function atField<T>(field: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw isAppError(error) ? new AppError(error.problem.kind, { ...error.problem, field }) : error;
  }
}

export async function checkSelectors({ contentSelector, ignoreSelectors }: DateSettings): Promise<void> {
  await atField("contentSelector", () => checkSelector(contentSelector));
  await atField("ignoreSelectors", () => ignoreSelectors.forEach(checkSelector));
}

export async function saveDateSettings(site: Site, dates: DateSettings, actor: Actor): Promise<void> {
  await checkSelectors(dates);
  await updateSettings(site.id, { dates });
  await recordSettingsChange(site, actor, "date");
}

/** Fetches a page, the home page unless `typed` names another, and reads it with settings that are not saved yet. */
export async function previewReading(site: Site, typed: string, settings: DateSettings): Promise<ReadingPreview> {
  await checkSelectors(settings);
  const { contentSelector: content, ignoreSelectors: ignore } = settings;
  return atField("page", async () => {
    const { path } = locateTypedUrl(site.scope, typed.trim() || site.homePath);
    const { lines, repeated } = await previewPage(site, path, { content, ignore });
    const [title = "", ...blocks] = lines;
    // Ignoring what the selector names leaves no content, unless it names nothing.
    const without = content && (await previewPage(site, path, { content, ignore: [...ignore, content] }));
    return {
      path: displayPath(path),
      title,
      lines: blocks
        .slice(0, MOST_LINES)
        .map((line, index) => ({ text: shorten(line, LONGEST_LINE), isRepeated: repeated[index + 1] === true })),
      total: blocks.length,
      selectorMissed: without !== "" && without.lines.length > 1,
    };
  });
}
