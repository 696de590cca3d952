import { headers } from "next/headers";
import type { User } from "../auth/access";
import type { Preferences } from "../auth/preferences";
import type { Site } from "../sites/site";

/** Set by proxy.ts, since Next.js does not tell a page its own path. */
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
  path: string;
  /** The name under which its Screen Options are saved, the same for every site. */
  key: string;
  query: URLSearchParams;
  search: Record<string, unknown>;
  list: ListWindow;
  preferences: Preferences;
}

// A request's headers are one object for as long as it is being answered.
const screens = new WeakMap<object, ScreenState>();

export async function openScreen(screen: ScreenState): Promise<void> {
  screens.set(await headers(), screen);
}

export async function currentScreen(): Promise<ScreenState> {
  const screen = screens.get(await headers());
  if (!screen) throw new Error("This component belongs inside a page made with definePage.");
  return screen;
}

/** This screen's address with some parameters changed or (when empty) removed, back at the first page. */
export function screenHref({ path, query }: ScreenState, changes: Record<string, string | number | undefined>): string {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries({ page: undefined, ...changes })) {
    if (value === undefined || value === "") changed.delete(name);
    else changed.set(name, String(value));
  }
  return changed.size > 0 ? `${path}?${changed}` : path;
}
