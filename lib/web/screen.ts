import { cache } from "react";
import type { User } from "../auth/access";
import type { Preferences } from "../auth/preferences";
import type { Query } from "../base/paths";
import type { Site } from "../sites/site";
import type { Href } from "./href";

/** Set by proxy.ts, since Next.js does not tell a page or layout its own path and query. */
export const PATH_HEADER = "x-mapwright-path";

/** Which rows a list screen shows. `skip` and `take` suit Prisma as they are. */
export interface ListWindow {
  /** The text searched for. */
  s: string;
  page: number;
  skip: number;
  take: number;
}

/** What the admin's components need to know of the page that they are on. */
export interface ScreenState {
  user: User;
  site?: Site;
  path: Href;
  /** The name under which its Screen Options are saved, the same for every site. */
  key: string;
  query: URLSearchParams;
  search: Record<string, unknown>;
  list: ListWindow;
  preferences: Preferences;
}

/** React makes one of these for each request that it renders. */
const requestScope = cache((): { screen?: ScreenState } => ({}));

export function setCurrentScreen(screen: ScreenState): void {
  requestScope().screen = screen;
}

export function currentScreen(): ScreenState {
  const { screen } = requestScope();
  if (!screen) throw new Error("This component belongs inside a page made with definePage.");
  return screen;
}

/** This screen's address with some parameters changed or (when empty) removed, back at the first page. */
export function screenHref({ path, query }: ScreenState, changes: Query): Href {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries({ page: undefined, ...changes })) {
    if (value === undefined || value === "") changed.delete(name);
    else changed.set(name, String(value));
  }
  return changed.size > 0 ? (`${path}?${changed}` as Href) : path;
}
