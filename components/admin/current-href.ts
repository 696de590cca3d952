import type { Href } from "@/lib/web/href";

/** Of some links, the one that matches most of a path: `/users` for `/users/7`, but not for `/users/new`. */
export function currentHref(links: { href: Href }[], path: string): Href | undefined {
  return links
    .map(({ href }) => href)
    .filter((href) => path === href || path.startsWith(`${href}/`))
    .sort((a, b) => b.length - a.length)[0];
}
