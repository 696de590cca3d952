import type { Href } from "@/lib/web/href";
import type { MenuLink } from "./menu-items";

/** Of some links, the one that matches most of a path: `/users` for `/users/7`, but not for `/users/new`. */
export function currentHref(links: Omit<MenuLink, "label">[], path: string): Href | undefined {
  return links
    .flatMap(({ href, also = [] }) => [href, ...also].map((prefix) => ({ href, prefix })))
    .filter(({ prefix }) => path === prefix || path.startsWith(`${prefix}/`))
    .sort((a, b) => b.prefix.length - a.prefix.length)[0]?.href;
}
