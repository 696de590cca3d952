import { decodedPathPattern, type Forwarding } from "./forwarding";

export interface SnippetPart {
  /** Where it goes. */
  place: string;
  code: string;
}

export function nginx(forwarding: Forwarding): SnippetPart[] {
  const { source, siteId } = forwarding;
  const zone = `mapwright_${siteId}`;
  const tls = `
    proxy_ssl_server_name on;
    proxy_ssl_verify on;
    proxy_ssl_verify_depth 4;
    # On Red Hat and its relatives: /etc/pki/tls/certs/ca-bundle.crt
    proxy_ssl_trusted_certificate /etc/ssl/certs/ca-certificates.crt;`;
  return [
    {
      place: "Above the site's server block",
      code: `proxy_cache_path /var/cache/${zone} keys_zone=${zone}:1m inactive=30d;`,
    },
    {
      place: "Inside the server block, before any other location with a ~",
      code: `location ~ "${decodedPathPattern(forwarding)}" {
    limit_except GET { deny all; }
    rewrite "/([^/]+)$" ${source.pathname}$1? break;
    proxy_pass ${source.origin};
    proxy_pass_request_headers off;
    proxy_set_header Host ${source.host};
    proxy_hide_header Set-Cookie;
    proxy_connect_timeout 5s;${source.protocol === "https:" ? tls : ""}
    # The last good copy is served while Mapwright is down.
    proxy_cache ${zone};
    proxy_cache_valid 200 1s;
    proxy_cache_revalidate on;
    proxy_ignore_headers Cache-Control Expires Set-Cookie Vary;
    proxy_cache_use_stale error timeout http_500 http_502 http_503 http_504;
}`,
    },
  ];
}

export function apache(forwarding: Forwarding): SnippetPart[] {
  const { source } = forwarding;
  const secure = source.protocol === "https:";
  return [
    {
      place: "In a terminal, once (Debian and Ubuntu)",
      code: `a2enmod proxy proxy_http headers cache cache_disk${secure ? " ssl" : ""}`,
    },
    {
      place: "Inside the site's VirtualHost (it does not work in .htaccess)",
      code: `${secure ? "SSLProxyEngine on\n" : ""}# On Red Hat and its relatives: /var/cache/httpd/proxy
CacheRoot /var/cache/apache2/mod_cache_disk
CacheQuickHandler off
CacheMaxFileSize 60000000
<LocationMatch "${decodedPathPattern(forwarding)}">
    ProxyPassMatch "${source.href}$1" connectiontimeout=5 retry=1
    ProxyPreserveHost Off
    RequestHeader unset Cookie
    RequestHeader unset Authorization
    Header unset Set-Cookie
    # The last good copy is served while Mapwright is down.
    Header set Cache-Control "max-age=1"
    CacheEnable disk
    CacheStaleOnError on
</LocationMatch>`,
    },
  ];
}

export function caddy(forwarding: Forwarding): SnippetPart[] {
  const { source } = forwarding;
  const code = `@mapwright {
	method GET HEAD
	path_regexp mapwright "${decodedPathPattern(forwarding)}"
}
handle @mapwright {
	rewrite * ${source.pathname}{re.mapwright.1}?
	reverse_proxy ${source.origin} {
		header_up Host {upstream_hostport}
		header_up -Cookie
		header_up -Authorization
		header_down -Set-Cookie
	}
}`;
  return [{ place: "Inside the site's block in the Caddyfile", code }];
}
