import * as z from "zod";
import { wholeSeconds } from "../base/clock";
import { AppError } from "../base/errors";
import { defineSetting } from "../settings/app-settings";
import type { Site } from "../sites/site";
import { displayPath, normalizePath } from "../urls/identity";
import { PAGES } from "./content";
import type { SamplePage } from "./sample-page";

export const SAMPLE_SECTIONS = ["/journal/", "/recipes/", "/breads/", "/news/"] as const;

const MOST_EDITS = 200;

const edit = z.object({ path: z.string(), title: z.string(), text: z.string(), at: z.number(), addedAt: z.number() });

/** Where the sample is served, since when, and what editors have written in it. */
export const sampleState = defineSetting(
  "sample-site",
  z.object({ port: z.int(), startedAt: z.number(), edits: z.array(edit) }).optional(),
);

export interface DatedPage extends SamplePage {
  published?: number;
  modified?: number;
}

function kindOfAdded(path: string): SamplePage["kind"] {
  return path.startsWith("/news/") ? "news" : "article";
}

/** The pages as they are now: those that come with the sample, edited or not, then those added. */
export function samplePages(): DatedPage[] {
  const { startedAt = 0, edits = [] } = sampleState.get() ?? {};
  const pages = new Map<string, DatedPage>();
  for (const page of PAGES) {
    const date = page.age === undefined ? undefined : wholeSeconds(startedAt - page.age);
    const path = normalizePath(page.path);
    pages.set(path, { ...page, path, published: date, modified: date });
  }
  for (const { path, title, text, at, addedAt } of edits) {
    const page = pages.get(path) ?? { path, kind: kindOfAdded(path), published: addedAt };
    pages.set(path, { ...page, title, text, modified: at });
  }
  return [...pages.values()];
}

function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["page"];
  return words.slice(0, 8).join("-");
}

function freePath(section: string, title: string): string {
  const taken = new Set(samplePages().map(({ path }) => path));
  for (let number = 1; ; number++) {
    const path = normalizePath(`${section}${slugOf(title)}${number > 1 ? `-${number}` : ""}/`);
    if (!taken.has(path)) return path;
  }
}

/** Changes the page at `path`, or adds one to a section. Returns its path. */
export async function writeSamplePage(
  site: Site,
  { path, section = "/journal/", title, text }: { path?: string; section?: string; title: string; text: string },
): Promise<string> {
  const state = sampleState.get();
  if (!site.sample || !state || (path && !samplePages().some((page) => page.path === path))) {
    throw new AppError("no-such-page", {
      message: "That is no page of the sample site.",
      remedy: "Pick one from the list.",
    });
  }
  const page = { path: path ?? freePath(section, title), title, text };
  const at = wholeSeconds(Date.now());
  const earlier = state.edits.find(({ path }) => path === page.path);
  if (!earlier && state.edits.length >= MOST_EDITS) {
    const message = `The sample site has no room for ${displayPath(page.path)}.`;
    throw new AppError("sample-full", { message, remedy: "Edit a page that is already there." });
  }
  const saved = { ...page, at, addedAt: earlier?.addedAt ?? at };
  const edits = earlier ? state.edits.with(state.edits.indexOf(earlier), saved) : [...state.edits, saved];
  await sampleState.set({ ...state, edits });
  return page.path;
}
