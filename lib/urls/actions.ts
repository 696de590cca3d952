// Some URLs do something when they are requested. A crawler that follows them fills carts, deletes posts or signs out.

import { displayPath } from "./identity";

const ONE_TIME_TOKEN = String.raw`_?(?:wp)?nonce|_token|authenticity_token|form_key|sesskey|[\w-]{0,20}[cx]srf[\w-]{0,20}`;
const SHOPPING = "add[-_]?to[-_]?(?:cart|basket|wishlist|compare)|(?:remove|undo)_item";
const ACTING_PARAMETER = new RegExp(
  `[?&](?:(?:${ONE_TIME_TOKEN}|${SHOPPING})=|action=(?:${SHOPPING}|buy_now)(?:&|$))`,
  "i",
);
/** With an item's number or a query: `/docs/cart/add` is a page. */
const CART_PATH =
  /\/(?:(?:cart|basket|wishlist)\/(?:add|change|clear|remove|delete)|add[-_]to[-_](?:cart|basket))(?:\/?\?|\/\d+(?:[/?]|$))/;
/** At the root, or where a copy of a page has made the link to a hidden e-mail address relative. */
const CDN_HELPER = /^\/cdn-cgi\/|\/cdn-cgi\/l\//;

const SIGN_OUT =
  "(?:log|sign)[-_ ]?(?:out|off)|abmelden|ausloggen|(?:se[- ])?d[eé]connecter|d[eé]connexion|cerrar[-_ ]sesi[oó]n|esci|выйти|выход";
const SIGN_OUT_ADDRESS = new RegExp(
  String.raw`(?:[/?&=:.]|\b(?:user|customer|account|do|my)[-_]?)(?:${SIGN_OUT})(?:[/?&=.;]|$)`,
  "i",
);
const SIGN_OUT_LABEL = new RegExp(String.raw`^\s*(?:${SIGN_OUT})\s*(?:$|[([])`, "i");

/**
 * Whether a path and query carry a one-time token, change a cart, belong to a CDN's own helpers, or sign out. Only a
 * crawl that sends credentials has a session to lose: to any other, /docs/logout is a page.
 */
export function acts(path: string, isSignedIn = false): boolean {
  if (CDN_HELPER.test(path) || CART_PATH.test(path) || (isSignedIn && SIGN_OUT_ADDRESS.test(displayPath(path))))
    return true;
  return path.includes("?") && ACTING_PARAMETER.test(path);
}

/** "Log out", or "Log out (ada)". */
export function isSignOutLabel(text: string): boolean {
  return SIGN_OUT_LABEL.test(text);
}
