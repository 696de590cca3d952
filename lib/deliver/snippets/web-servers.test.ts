import { once } from "node:events";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { expectForwarding, forwardedSite, mapwrightStandIn } from "@/e2e/support/forwarded-site";
import { selfSigned } from "@/e2e/support/servers/certificate";
import { startDns } from "@/e2e/support/servers/dns";
import { describeWith, freePort } from "@/e2e/support/servers/program";
import { apache, caddy, nginx } from "@/e2e/support/servers/web";

freshDataFolder();

// The web servers hold a copy fresh for a second, counted in whole seconds.
const untilStale = () => sleep(2100);
const untilSecond = ({ text }) =>
  expect.poll(() => text("sitemap.xml"), { timeout: 30_000, interval: 250 }).toMatch(/second$/);

function serverSuite(label, program, sites, ownTests) {
  async function start({ parts = (all) => all, ...options } = {}) {
    const port = await freePort();
    const scene = await forwardedSite(`http://127.0.0.1:${port}`, options);
    onTestFinished(await program.start(port, parts(scene.snippet(label).parts), options));
    return scene;
  }

  describeWith(`the snippet in ${label}`, program, () => {
    test("forwards only our files, without cookies, and keeps a copy if it says so", async () => {
      const scene = await start();
      await expectForwarding(fetch, scene);
      scene.mapwright.edition = "second";
      await untilSecond(scene);
      if (!scene.snippet(label).whileDown.includes("last good copy")) return;
      scene.mapwright.stop();
      await untilStale();
      expect(await scene.text("sitemap.xml")).toMatch(/second$/);
    });

    test.each(Object.keys(sites))("works in %s", async (name) => {
      await expectForwarding(fetch, await start({ site: sites[name], folder: "/blog/" }));
    });

    test("the site starts though Mapwright has hundreds of file names", async () => {
      const sections = Array.from({ length: 150 }, (_, at) => ({ name: `department-${at}`, patterns: [`/${at}/*`] }));
      const scene = await start({ files: { sections, extraFeeds: sections } });
      await expectForwarding(fetch, scene);
      for (const file of ["sitemap-pages-department-149-1.xml", "atom-department-149.xml"])
        expect(await scene.text(file)).toContain(`/${file} first`);
    });

    test.each([
      ["a trusted certificate for its name", "localhost", true, 200],
      ["a self-made certificate", "localhost", false, 500],
      ["a trusted certificate for another name", "other.test", true, 500],
    ])("Mapwright on https with %s", async (_, name, isTrusted, status) => {
      const tls = selfSigned(name);
      const { site, text } = await start({ tls, name: "localhost", trusted: isTrusted ? tls.file : undefined });
      expect(Math.min((await fetch(`${site.url}sitemap.xml`)).status, 500)).toBe(status);
      expect(await text("rss.xml")).toBe("the site");
    });

    ownTests?.(start);
  });
}

const NGINX_SITES = {
  "WordPress with a network's rewrites and an SEO plugin's": (snippet, root) => `root ${root};
    ${snippet}
    rewrite ^/blog/sitemap(-[a-z0-9-]+)?\\.xml$ /index.php?xml_sitemap=$1 last;
    if (!-e $request_filename) { rewrite ^ /index.php last; }
    location ~ /\\. { deny all; }`,
  "a single-page app with a prefix location and cached assets": (snippet, root) => `root ${root};
    location ~* \\.(xml|txt|gz)$ { expires 1y; try_files $uri /index.html; }
    ${snippet}
    location ^~ /blog/ { try_files $uri /index.html; }
    location = /blog/sitemap.xml { return 404; }
    location / { try_files $uri /index.html; }`,
};

serverSuite("nginx", nginx, NGINX_SITES, (start) => {
  test.each([true, false])(
    "the site starts though Mapwright's name does not resolve (terminal step taken: %s)",
    async (taken) => {
      const dnsPort = taken ? (await startDns(undefined)).port : undefined;
      // A label of more than 63 characters fails to resolve without the machine's name server being asked.
      const { site, text } = await start({ name: taken ? "maps.test" : `${"a".repeat(64)}.test`, dnsPort });
      expect(await text("rss.xml")).toBe("the site");
      expect((await fetch(`${site.url}sitemap.xml`)).status).toBe(502);
    },
  );

  test("follows Mapwright's name to a new address, and serves the last good copy once the name is gone", async () => {
    const dns = await startDns("127.0.0.1");
    const scene = await start({ name: "maps.test", dnsPort: dns.port });
    await expectForwarding(fetch, scene);
    await mapwrightStandIn({ ip: "127.0.0.2", port: scene.mapwright.port, edition: "second" });
    dns.address = "127.0.0.2";
    await untilSecond(scene);
    dns.address = undefined;
    await untilStale();
    const answer = await fetch(`${scene.site.url}sitemap.xml`);
    expect([answer.status, await answer.text()]).toEqual([200, expect.stringMatching(/second$/)]);
  });

  test("keeps one copy of a file whatever the query, and whatever the site's own proxy settings", async () => {
    const site = (snippet) => `proxy_buffering off; proxy_cache_key $request_uri; ${snippet}`;
    const { text, mapwright } = await start({ site });
    await text("sitemap.xml?a");
    mapwright.stop();
    expect(await text("sitemap.xml?b")).toMatch(/sitemap\.xml first$/);
  });
});

const frontController = (page) => `RewriteEngine On
  RewriteCond %{REQUEST_FILENAME} !-f
  RewriteCond %{DOCUMENT_ROOT}%{REQUEST_URI} !-f
  RewriteRule . /${page} [L]`;

const APACHE_SITES = {
  "WordPress, whose rewrites belong to its folder": (snippet, root) =>
    `DocumentRoot ${root}\n<Directory ${root}>\n${frontController("index.php")}\n</Directory>\n${snippet}`,
  "a single-page app with rewrites in the VirtualHost": (snippet, root) =>
    `DocumentRoot ${root}\n${snippet}\n${frontController("index.html")}`,
  "a single-page app with FallbackResource": (snippet, root) =>
    `DocumentRoot ${root}\nFallbackResource /index.html\n${snippet}`,
};

serverSuite("Apache", apache, APACHE_SITES, (start) => {
  test("the site starts though the modules were not enabled", async () => {
    const parts = (all) => all.filter(({ code }) => !code.startsWith("a2enmod"));
    expect(await (await start({ parts, tls: selfSigned("localhost") })).text("rss.xml")).toBe("the site");
  });

  test("the site's own backend, with a self-made certificate, is proxied as before", async () => {
    const [tls, own] = [selfSigned("localhost"), selfSigned("localhost")];
    const backend = https.createServer(own, (_request, response) => response.end("the site")).listen(0, "127.0.0.1");
    await once(backend, "listening");
    onTestFinished(() => backend.close().closeAllConnections());
    const site = (snippet) => `${snippet}\nSSLProxyEngine on\nProxyPass / https://localhost:${backend.address().port}/`;
    await expectForwarding(fetch, await start({ site, tls, name: "localhost", trusted: tls.file }));
  });

  test("a request with a query stores no copy, so visitors cannot fill the disk", async () => {
    const { site, text, mapwright } = await start();
    expect(await text("sitemap.xml?a")).toMatch(/first$/);
    mapwright.stop();
    expect((await fetch(`${site.url}sitemap.xml?a`)).status).toBe(503);
  });
});

serverSuite("Caddy", caddy, {
  "a single-page app": (snippet, root) => `root * ${root}\ntry_files {path} /index.html\nfile_server\n${snippet}`,
  "a site with a handle for its folder": (snippet) =>
    `handle /blog/* {\nrespond "the site"\n}\n${snippet}\nhandle {\nrespond "the site"\n}`,
  "a site that strips its folder, and rewrites the rest": (snippet, root) =>
    `root * ${root}\nuri strip_prefix /blog\nrewrite * /index.html\nfile_server\n${snippet}`,
});
