// Names are only hints: none of these decides anything without a second sign in the page itself.
import type { UtilityCause } from "../../listing/cleanup";
import { displayPath } from "../../urls/identity";
import { decodeValue, type Parameter, parsePath } from "../../urls/query";
import { wordsOf } from "../text";

/** Matched against a whole name, in lower case and without spaces or signs. */
const UTILITY_NAMES: Record<UtilityCause, string> = {
  "sign-in":
    "log[io]n|logout|sign(?:in|on|out)|auth(?:enti[cf]ation|orize)?|accedi|accesso|entra|anmeld(?:en|ung)|connexion|iniciarsesi[oó]n|acceder|entrar|inloggen|logowanie|вход|войти|авторизация|v[k]?hod|ログイン|登录",
  registration:
    "regist(?:er|ration|rati|razione|rieren|rierung|ro|rarse|reren)|signup|create(?:an)?account|iscriviti|creaunaccount|inscription|cadastro|rejestracja|регистрация|registra[ct]s?iy?a|会員登録|注册",
  password:
    "(?:forgot(?:ten)?|lost|reset|recover)(?:your)?(?:password|pw|pass)|forgot(?:ten)?|password(?:reset|recovery|dimenticata)?|recuperapassword|passwortvergessen|motdepasseoubli[eé]|recuperarcontraseña|забылипароль|восстановлениепароля",
  account:
    "account|usercp|ucp|wishlist|konto|compte|cuenta|conta|listadeidesideri|(?:личный)?кабинет|избранное|закладки",
  cart: "(?:shopping)?(?:cart|basket|bag)|carrello|warenkorb|panier|carrito|cesta|carrinho|winkelwagen|koszyk|корзина(?:покупок)?|korzina|カート|购物车",
  checkout: "checkout|cassa|kasse|paiement|оформлениезаказа",
  comparison:
    "(?:products?)?compar(?:e|ison|aison|ar)(?:products)?|confront[ao](?:prodotti)?|(?:produkt)?vergleich|сравнение(?:товаров)?|sravnenie",
  search:
    "(?:advanced|catalog)?search(?:results?)?|(?:ri)?cerca|risultati(?:della|di)ricerca|such(?:e|ergebnisse)|recherche|b[uú]s(?:car|queda|ca)|zoeken|szukaj|поиск|результатыпоиска|poisk|検索|搜索",
  reply:
    "(?:new|post)a?(?:reply|thread|topic)|reply|posting|rispondi|antworten|r[eé]pondre|responder|ответить|новаятема",
  "send-to-a-friend":
    "(?:tell|send|e?mail).{0,60}friend|sendthread|invia.{0,60}amico|segnala.{0,60}amico|weiterempfehlen|envoyer.{0,60}ami|отправить.{0,60}другу",
};
const UTILITIES = Object.entries(UTILITY_NAMES).map(([cause, names]) => ({
  cause: cause as UtilityCause,
  pattern: new RegExp(`^(?:my|your|account|customer|user|member|wp|iltuo|mein|mon|mi|мо[йяи])?(?:${names})$`),
}));
/** Folders that tools lie in. In any other, such as `/products/cart`, a tool's name is likelier a page's. */
const TOOL_FOLDER =
  /^(?:[a-z]{2}(?:[-_][a-z]{2})?|index|users?|customer|members?|shop|store|forums?|product|catalog|result|common)$/;
const CONTACT = /conta[ct]t|kontakt|контакт|связь|feedback|impressum|お問い合わせ|联系/i;
const PRINT = /print|stamp(?:a|abile)|druck|imprim|afdruk|drukuj|печат|pechat|印刷|打印/i;
const ACTION =
  /^(?:edit|history|diff|quote|report|vote|rate|watch|subscribe|delete|modifica|правка)(?:post|thread|topic)?$/;
const VIEW_NAME =
  /sort|order|filter|filtr|limit|per_?page|page_?size|highlight|hilit|layout|display|ordin|сорт|^(?:dir|direction|view|mode|by)$/i;
const SWITCH_VALUE = /^(?:yes|true|on)$/i;

function utilityNamed(name: string): UtilityCause | undefined {
  const squeezed = wordsOf(name).join("");
  return UTILITIES.find(({ pattern }) => pattern.test(squeezed))?.cause;
}

function utilityAt(route: string, inAnyFolder: boolean): UtilityCause | undefined {
  const segments = route
    .replace(/\.\w{2,5}(?=\/|$)/g, "")
    .split("/")
    .filter(Boolean);
  const causes = segments.map(utilityNamed);
  const allTools = segments.every((segment, at) => causes[at] || TOOL_FOLDER.test(segment.toLowerCase()));
  if (allTools) return causes.findLast(Boolean);
  // Below `/account/`, anything is part of the tool. But `/ricerca/` is also "research", and `/bag/` may sell bags.
  return inAnyFolder || causes[0] === "account" || causes[0] === "checkout" ? causes[0] : undefined;
}

/** The tool that an address is named after, by its path or by a value such as `route=account/login`. */
export function utilityInAddress(path: string, { inAnyFolder = true } = {}): UtilityCause | undefined {
  const { pathname, parameters } = parsePath(path);
  const routes = [displayPath(pathname), ...parameters.slice(0, 2).map(({ value }) => decodeValue(value))];
  // A value that starts with a slash is an address to return to.
  return routes
    .map((route, at) => (at > 0 && route.startsWith("/") ? undefined : utilityAt(route, inAnyFolder)))
    .find(Boolean);
}

export function titleParts(title: string): string[] {
  return title
    .split(/\s[-–—|·•»›/:]+\s|:\s/)
    .map((part) => part.trim())
    .filter(Boolean);
}

export function utilityInTitle(title: string): UtilityCause | undefined {
  return titleParts(title).map(utilityNamed).find(Boolean);
}

export function isNamedContact({ path, title }: { path: string; title: string }): boolean {
  return CONTACT.test(`${displayPath(path)} ${title}`);
}

export function isNamedPrint({ path, title }: { path: string; title: string }): boolean {
  return PRINT.test(`${displayPath(path)} ${title}`);
}

/** Whether an address says that it does something, as `action=edit` or `newreply.php` does. */
export function isNamedTool(path: string): boolean {
  const { pathname, parameters } = parsePath(path);
  const script = /(\w+)\.\w+$/.exec(pathname)?.[1] ?? "";
  return (
    utilityInAddress(path) !== undefined || ACTION.test(script) || parameters.some(({ value }) => ACTION.test(value))
  );
}

export function isNamedView({ name, value }: Parameter): boolean {
  return VIEW_NAME.test(name) || PRINT.test(name) || PRINT.test(value) || SWITCH_VALUE.test(value);
}
