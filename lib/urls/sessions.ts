import { normalizePath } from "./identity";
import { formatPath, type Parameter, parsePath } from "./query";

/** A long run with no words in it: it has a digit or mixed case, and at least twelve letters and digits in a row. */
const LONG_TOKEN = /^(?=.*[a-zA-Z\d]{12})(?=.*(?:\d|[a-z][A-Z]))[\w,.%-]{16,}$/;

/** The parameters of a URL whose values may be session ids. */
export function tokensIn(url: string): Parameter[] {
  return parsePath(url).parameters.filter(({ value }) => LONG_TOKEN.test(value));
}

/** `/contact?id`: a parameter's name on the pathname of this URL alone. */
export function localName(url: string, name: string): string {
  return `${normalizePath(parsePath(url).pathname.replace(/^https?:\/\/[^/]*/, ""))}?${name}`;
}

/**
 * Removes the session ids that go by these names, each a plain one or a `localName`. A short value stays, since `s` may
 * name a search as well.
 */
export function dropSessionIds(url: string, names: readonly string[] | undefined): string {
  if (!names?.length || !url.includes("?")) return url;
  const { pathname, parameters } = parsePath(url);
  const isSession = ({ name, value }: Parameter): boolean =>
    LONG_TOKEN.test(value) && (names.includes(name) || names.includes(localName(url, name)));
  const kept = parameters.filter((parameter) => !isSession(parameter));
  return kept.length < parameters.length ? formatPath(pathname, kept) : url;
}
