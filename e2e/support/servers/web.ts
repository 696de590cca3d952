import { execFileSync } from "node:child_process";
import path from "node:path";
import { findProgram, ownedFolder, startServer, writeOwned } from "./program";

// Each takes the parts of Mapwright's snippet as they are shown, and answers "the site" everywhere else.
// `site(snippet, root)` is the site's own configuration, with the snippet pasted into it.

const codeAt = (parts, where) => parts.find(({ place }) => where.test(place))?.code ?? "";
const TRUSTED = "/etc/ssl/certs/ca-certificates.crt";

function webRoot(folder) {
  const root = ownedFolder(folder);
  for (const name of ["index.html", "index.php"]) writeOwned(path.join(root, name), "the site");
  return root;
}

export const nginx = {
  found: findProgram("nginx"),
  install: "apt-get install nginx-light",
  /** The machine's name server is the one on loopback at `dnsPort`. Without that, the terminal step is left out. */
  start(
    port,
    parts,
    { site = (snippet) => `${snippet}\nlocation / { return 200 "the site"; }`, dnsPort, trusted = TRUSTED } = {},
  ) {
    const folder = ownedFolder();
    const here = (code) =>
      code.replace(/\/var\/cache|\/etc\/nginx|\/etc(?=\/resolv)/g, folder).replaceAll(TRUSTED, trusted);
    if (dnsPort) {
      writeOwned(path.join(folder, "resolv.conf"), "search example.test\nnameserver 127.0.0.1\n");
      const [command, file] = here(codeAt(parts, /terminal, once/)).split(" > ");
      const written = execFileSync("sh", ["-c", command], { encoding: "utf8" });
      if (file) writeOwned(file, written.replace("127.0.0.1", `127.0.0.1:${dnsPort}`));
    }
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${folder}/${use};`,
    );
    const config = `daemon off; pid ${folder}/pid; events {}
http {
  access_log off; ${temporary.join(" ")}
  ${here(codeAt(parts, /^Above/))}
  server {
    listen 127.0.0.1:${port};
    ${site(here(codeAt(parts, /^Inside/)), webRoot(folder))}
  }
}`;
    return startServer(nginx.found, ["-e", "stderr", "-c", writeOwned(path.join(folder, "conf"), config)], {
      folder,
      port,
    });
  },
};

export const apache = {
  found: findProgram("apache2"),
  install: "apt-get install apache2-bin",
  start(
    port,
    parts,
    { site = (snippet, root) => `AliasMatch .* ${root}/index.html\n${snippet}`, trusted = TRUSTED } = {},
  ) {
    const folder = ownedFolder();
    const enabled = codeAt(parts, /terminal, once/)
      .split(" ")
      .slice(1);
    const modules = ["mpm_event", "authz_core", "alias", "dir", "rewrite", ...enabled];
    const snippet = codeAt(parts, /^Inside/)
      .replace(/(?<=^ *CacheRoot ).*/m, ownedFolder(folder))
      .replaceAll(TRUSTED, trusted);
    const config = `${modules.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
ServerName 127.0.0.1
Listen 127.0.0.1:${port}
PidFile ${folder}/pid
ErrorLog ${folder}/log
<VirtualHost *:${port}>
${site(snippet, webRoot(folder))}
</VirtualHost>
`;
    const args = ["-DFOREGROUND", "-d", folder, "-f", writeOwned(path.join(folder, "conf"), config)];
    return startServer(apache.found, args, { folder, port });
  },
};

export const caddy = {
  found: findProgram("caddy"),
  install: "apt-get install caddy",
  start(port, parts, { site = (snippet) => `${snippet}\nrespond "the site"`, trusted = TRUSTED } = {}) {
    const folder = ownedFolder();
    const inside = site(codeAt(parts, /^Inside/), webRoot(folder));
    const config = `{\nadmin off\nauto_https off\n}\nhttp://127.0.0.1:${port} {\nbind 127.0.0.1\n${inside}\n}\n`;
    return startServer(caddy.found, ["run", "--config", writeOwned(path.join(folder, "Caddyfile"), config)], {
      folder,
      port,
      env: { SSL_CERT_FILE: trusted },
    });
  },
};
