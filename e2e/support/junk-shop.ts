import { html, numbered } from "./crawled-site";

const items = (ids) => `<ul>${ids.map((n) => `<li><a href="/shop/mug-${n}">Mug number ${n}</a></li>`).join("")}</ul>`;
const ALL = numbered(8, (n) => n);

export const signIn = (title = "Sign in") =>
  `<title>${title}</title><main><h1>${title}</h1><form><input type="email"><input type="password"></form></main>`;

/**
 * A shop that marks none of its junk: 40 orders of one list, a sign-in page, and two pairs of filters with titles
 * of their own, which Clean-up only suggests.
 */
export function junkShop() {
  const views = numbered(40, (n) => `/shop/?sort=s${n}`);
  const filters = { "glaze=blue": [1, 2, 3], "glaze=red": [4, 5, 6], "size=big": [1, 4, 7], "size=wee": [2, 5, 8] };
  const filtered = Object.entries(filters).map(([query, ids]) => [
    `/shop/?${query}`,
    `<title>${query.split("=")[1]}</title><main>${items(ids)}</main>`,
  ]);
  // Each order is another, so that none is a duplicate.
  const order = (n) => {
    const rest = [...ALL];
    return [...rest.splice(1 + (n % 7), 1), ...rest.splice(Math.floor(n / 7), 1), ...rest];
  };
  return {
    "/": html("Home", { links: ["/shop/", "/login"] }),
    "/login": signIn(),
    "/shop/": html("Mugs", { main: items(ALL), links: [...views, ...filtered.map(([path]) => path)] }),
    ...Object.fromEntries(views.map((path, at) => [path, html("Mugs", { main: items(order(at + 1)) })])),
    ...Object.fromEntries(filtered),
    ...Object.fromEntries(ALL.map((n) => [`/shop/mug-${n}`, html(`Mug ${n} of the spring firing`)])),
  };
}
