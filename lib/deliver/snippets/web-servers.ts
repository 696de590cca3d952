import { isIP } from "node:net";
import { decodedPathPattern, type Forwarding } from "./forwarding";

export interface SnippetPart {
  /** Where it goes. */
  place: string;
  code: string;
}

const DEBIAN_AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt";
const RED_HAT_AUTHORITIES = "/etc/pki/tls/certs/ca-bundle.crt";
const NAMES_PER_REWRITE = 12;
const THEN_RELOAD = "In a terminal, to check the configuration and load it";

/** Prints a `resolver` line with the machine's own name servers. nginx takes no address with a %zone. */
const PRINT_RESOLVER = `awk '$1 == "nameserver" && $2 !~ /%/ { all = all " " ($2 ~ /:/ ? "[" $2 "]" : $2) } END { if (all) print "resolver" all ";" }' /etc/resolv.conf`;

/** The lines that pass a request on, and the step that they need first. */
function nginxUpstream({ origin, hostname }: URL): { steps: SnippetPart[]; lines: string } {
  // Name servers don't know "localhost", and neither it nor an IP address can stop resolving.
  if (hostname === "localhost" || isIP(hostname.replace(/^\[|\]$/g, ""))) {
    return { steps: [], lines: `proxy_pass ${origin};` };
  }
  return {
    steps: [{ place: "In a terminal, once, as root", code: `${PRINT_RESOLVER} > /etc/nginx/mapwright-resolver.conf` }],
    lines: `# Through a variable, the name is looked up on demand, so nginx starts even if it is gone.
    set $mapwright ${origin};
    proxy_pass $mapwright;
    include /etc/nginx/mapwright-resolver*.conf;
    resolver_timeout 5s;`,
  };
}

/** nginx does not start with a parameter of more than 4 KiB, so many names take several lines. */
function nginxRewrites(forwarding: Forwarding, location: string): string {
  const lines: string[] = [];
  for (let at = 0; at < forwarding.alternatives.length; at += NAMES_PER_REWRITE) {
    const names = forwarding.alternatives.slice(at, at + NAMES_PER_REWRITE).join("|");
    lines.push(`rewrite "${decodedPathPattern({ ...forwarding, names })}" ${location}$1? last;`);
  }
  return lines.join("\n");
}

/** The server's own `rewrite` comes before the site's rewrites and locations, any of which could take the request. */
export function nginx(forwarding: Forwarding): SnippetPart[] {
  const { source, siteId } = forwarding;
  const name = `mapwright_${siteId}`;
  const { steps, lines } = nginxUpstream(source);
  const tls = `
    proxy_ssl_server_name on;
    proxy_ssl_verify on;
    proxy_ssl_verify_depth 4;
    # On Red Hat and its relatives: ${RED_HAT_AUTHORITIES}
    proxy_ssl_trusted_certificate ${DEBIAN_AUTHORITIES};`;
  return [
    ...steps,
    {
      place: "Above the site's server block",
      code: `proxy_cache_path /var/cache/${name} keys_zone=${name}:1m inactive=30d;`,
    },
    {
      place: "Inside the server block, before any rewrite, if or include",
      code: `${nginxRewrites(forwarding, `/_${name}/`)}
location ^~ /_${name}/ {
    internal;
    limit_except GET { deny all; }
    ${lines}
    rewrite "/([^/]+)$" ${source.pathname}$1? break;
    proxy_pass_request_headers off;
    proxy_set_header Host ${source.host};
    proxy_hide_header Set-Cookie;
    proxy_connect_timeout 5s;${source.protocol === "https:" ? tls : ""}
    proxy_intercept_errors off;
    expires off;
    # The last good copy is served while Mapwright is down.
    proxy_buffering on;
    proxy_cache ${name};
    proxy_cache_key $uri;
    proxy_cache_valid 200 1s;
    proxy_cache_revalidate on;
    proxy_ignore_headers Cache-Control Expires Set-Cookie Vary;
    proxy_cache_use_stale error timeout http_500 http_502 http_503 http_504;
    error_page 502 = @${name}_copy;
}
# nginx turns to its copy after a failed connection, but not after a failed look-up.
location @${name}_copy {
    proxy_pass http://unix:/dev/null;
    proxy_cache ${name};
    proxy_cache_key $uri;
    proxy_cache_use_stale error;
    expires off;
}`,
    },
    { place: THEN_RELOAD, code: "nginx -t && nginx -s reload" },
  ];
}

/** Apache refuses to start at a directive of a module that is not loaded. */
function ifModules(modules: string[], code: string): string {
  const opening = modules.map((name) => `<IfModule ${name}_module>`);
  return [...opening, code.replace(/^/gm, "    "), ...modules.map(() => "</IfModule>")].join("\n");
}

/** Set for Mapwright's address alone: the site may have a backend of its own with a self-made certificate. */
function apacheTls(source: URL): string {
  const authorities = [DEBIAN_AUTHORITIES, RED_HAT_AUTHORITIES].map(
    (file) => `    <IfFile ${file}>\n        SSLProxyCACertificateFile ${file}\n    </IfFile>\n`,
  );
  return `<Proxy "${source.href}*">
    SSLProxyEngine on
    SSLProxyVerify require
    SSLProxyVerifyDepth 4
    SSLProxyCheckPeerName on
${authorities.join("")}</Proxy>
`;
}

export function apache(forwarding: Forwarding): SnippetPart[] {
  const { source } = forwarding;
  const secure = source.protocol === "https:";
  const ours = decodedPathPattern(forwarding);
  const modules = ["proxy_http", "headers", "setenvif", "cache_disk", ...(secure ? ["ssl"] : [])];
  const forward = `${secure ? apacheTls(source) : ""}# On Red Hat and its relatives: /var/cache/httpd/proxy
CacheRoot /var/cache/apache2/mod_cache_disk
CacheQuickHandler off
<LocationMatch "${ours}">
    ProxyPassMatch "${source.href}$1" connectiontimeout=5 retry=1
    ProxyPreserveHost Off
    RequestHeader unset Cookie
    RequestHeader unset Authorization
    Header unset Set-Cookie
    # The last good copy is served while Mapwright is down.
    Header set Cache-Control "max-age=1"
    CacheEnable disk
    CacheMaxFileSize 60000000
    CacheStaleOnError on
    SetEnvIfExpr "-n %{QUERY_STRING}" no-cache
</LocationMatch>`;
  return [
    { place: "In a terminal, once (Debian and Ubuntu)", code: `a2enmod proxy cache ${modules.join(" ")}` },
    {
      place: "Inside the site's VirtualHost, before any RewriteRule (it does not work in .htaccess)",
      code: `${ifModules(["rewrite"], `RewriteRule "${ours}" - [L]`)}\n${ifModules(modules, forward)}`,
    },
    { place: THEN_RELOAD, code: "apachectl configtest && apachectl graceful" },
  ];
}

/**
 * Caddy sorts directives by kind, so the site's `try_files` and `rewrite` run before any `handle`: the match is on the
 * path as it arrived. The first `rewrite` takes the request away from a `handle` for the site's folder.
 */
export function caddy(forwarding: Forwarding): SnippetPart[] {
  const { source, siteId } = forwarding;
  const name = `mapwright_${siteId}`;
  const code = `@${name} {
	method GET HEAD
	vars_regexp ${name} {http.request.orig_uri.path} "${decodedPathPattern(forwarding)}"
}
rewrite @${name} /_${name}
handle @${name} {
	rewrite * ${source.pathname}{re.${name}.1}?
	reverse_proxy ${source.origin} {
		header_up Host {upstream_hostport}
		header_up -Cookie
		header_up -Authorization
		header_down -Set-Cookie
	}
}`;
  return [{ place: "Inside the site's block in the Caddyfile, at the top", code }];
}
