import { formatPath, type Parameter, parsePath } from "./query";

/** A long run with no words in it: it has a digit or mixed case, and at least twelve letters and digits in a row. */
const LONG_TOKEN = /^(?=.*[a-zA-Z\d]{12})(?=.*(?:\d|[a-z][A-Z]))[\w,.%-]{16,}$/;

/** The parameters of a URL whose values may be session ids. */
export function tokensIn(url: string): Parameter[] {
  return parsePath(url).parameters.filter(({ value }) => LONG_TOKEN.test(value));
}

/** Removes the session ids that go by these names. A short value stays, since `s` may name a search as well. */
export function dropSessionIds(url: string, names: readonly string[] | undefined): string {
  if (!names?.length || !url.includes("?")) return url;
  const { pathname, parameters } = parsePath(url);
  const kept = parameters.filter(({ name, value }) => !(names.includes(name) && LONG_TOKEN.test(value)));
  return kept.length < parameters.length ? formatPath(pathname, kept) : url;
}
