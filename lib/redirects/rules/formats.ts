import { escapePath } from "../../urls/identity";
import { parsePath } from "../../urls/query";

export interface Redirect {
  /** Set for a URL on a former host. Any other rule holds on whichever host it is put. */
  formerOrigin?: string;
  /** The path and query, in their normal spelling. */
  from: string;
  /** It holds with any query too, such as a campaign's. */
  anyQuery: boolean;
  /** A whole URL, escaped. */
  to: string;
}

export interface RuleFormat {
  label: string;
  fileName: string;
  head: string;
  /** The rule's lines, or why this format cannot express it. */
  write(redirect: Redirect): string | { refusal: string };
}

/** Browsers send these as they are, though RFC 3986 has them escaped. */
const SENT_BOTH_WAYS = "\"'<>[\\]^`{|}~";
/** nginx refuses a longer parameter than 4,096 bytes, and with it the whole configuration. */
const LONGEST_PARAMETER = 4000;

const hex = (character: string): string => character.charCodeAt(0).toString(16).toUpperCase();
const percentEscape = (character: string): string => `%${hex(character)}`;

/** Only characters that neither a regular expression nor a configuration file gives a meaning stand for themselves. */
function literal(text: string): string {
  return text.replace(/[^\w/=&-]/g, (character) =>
    ".?".includes(character) ? `\\${character}` : `\\x${hex(character)}`,
  );
}

/**
 * Matches the path and query as the client sent them. The server's decoded path would not do: internal redirects change
 * it, so a rule for a lost /index.php would catch every page of the site.
 */
function requestPattern({ from, anyQuery }: Redirect): string {
  const pattern = from.replace(/(?:%[89A-F][\dA-F])+|%[\dA-F]{2}|[^%]/g, (piece) => {
    const character = piece.length === 3 ? String.fromCharCode(Number.parseInt(piece.slice(1), 16)) : piece;
    if (character.length === 1 && SENT_BOTH_WAYS.includes(character))
      return `(?i:${literal(character)}|%${hex(character)})`;
    return piece.length === 1 ? literal(piece) : `(?i:${piece})`;
  });
  return anyQuery ? `${pattern}(?:\\?.*)?` : pattern;
}

const hostPattern = (origin: string): string => literal(new URL(origin).hostname);

function unlessTooLong(parameters: string[], rule: string): ReturnType<RuleFormat["write"]> {
  return parameters.some(({ length }) => length > LONGEST_PARAMETER) ? { refusal: "it is too long for a rule" } : rule;
}

const nginx: RuleFormat = {
  label: "nginx",
  fileName: "redirects-nginx.conf",
  head: '# Include this file in the server block of each host that it names, and of the site.\nset $mapwright_url "$host$request_uri";\n',
  write(redirect) {
    const { formerOrigin } = redirect;
    const [variable, host] = formerOrigin ? ["$mapwright_url", hostPattern(formerOrigin)] : ["$request_uri", ""];
    const pattern = `^${host}${requestPattern(redirect)}$`;
    // nginx has no way to write a dollar sign in a string.
    const to = redirect.to.replace(/\$/g, percentEscape);
    if (!formerOrigin && new RegExp(`^[^/]+//[^/]+${literal(redirect.from)}$`).test(to))
      return { refusal: "it would loop" };
    return unlessTooLong([pattern, to], `if (${variable} ~ "${pattern}") { return 301 "${to}"; }\n`);
  },
};

const apache: RuleFormat = {
  label: "Apache",
  fileName: "redirects-apache.conf",
  head: "# Put these lines at the top of .htaccess or of the virtual host, for the site and each host that they name.\nRewriteEngine On\n",
  write(redirect) {
    const { formerOrigin } = redirect;
    const host = formerOrigin ? `RewriteCond %{HTTP_HOST} "^${hostPattern(formerOrigin)}(?::\\d+)?$" [NC]\n` : "";
    const pattern = `^\\S+ ${requestPattern(redirect)} HTTP/`;
    const to = redirect.to.replace(/[$%]/g, "\\$&");
    const rule = `${host}RewriteCond %{THE_REQUEST} "${pattern}"\nRewriteRule ^ "${to}" [R=301,L,NE,QSD]\n`;
    return unlessTooLong([pattern, to], rule);
  },
};

/** In this format `*` and `:` start a wildcard and a placeholder. */
const withoutWildcards = (path: string): string => escapePath(path).replace(/[*:]/g, percentEscape);

const redirectsFile: RuleFormat = {
  label: "_redirects",
  fileName: "_redirects.txt",
  head: "# Put these lines at the top of _redirects. Rules with a query or a host need Netlify.\n",
  write({ formerOrigin, from, anyQuery, to }) {
    const { pathname, parameters } = parsePath(from);
    const target = new URL(to);
    const loosely = (path: string): string =>
      decodeURIComponent(path.replace(/%(?![2-7][\dA-F])/gi, "%25"))
        .replace(/\/+$/, "")
        .toLowerCase();
    // These hosts pass the query on, and take no notice of a final slash or of capitals.
    if (!formerOrigin && loosely(pathname) === loosely(target.pathname)) return { refusal: "it would loop" };
    if (parameters.length === 0 && !anyQuery)
      return { refusal: "it would also catch other pages, which differ from it by their query" };
    if (parameters.some(({ name, value }) => !name || !value)) return { refusal: "this format cannot match its query" };
    const source = [
      (formerOrigin ?? "") + withoutWildcards(pathname),
      ...parameters.map(({ text }) => withoutWildcards(text)),
    ];
    // The former host may serve the same files, which would hide a rule that is not forced.
    return `${source.join(" ")} ${target.origin}${withoutWildcards(to.slice(target.origin.length))} ${formerOrigin ? "301!" : "301"}\n`;
  },
};

export const RULE_FORMATS = { nginx, apache, redirects: redirectsFile };
export type RuleFormatName = keyof typeof RULE_FORMATS;
