import path from "node:path";
import { findProgram, ownedFolder, startServer, writeOwned } from "./program";

// Each takes the parts of Mapwright's snippet as they are shown, and answers "the site" everywhere else.

export const nginx = {
  found: findProgram("nginx"),
  install: "apt-get install nginx-light",
  start(port, [above, inside]) {
    const folder = ownedFolder();
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${folder}/${use};`,
    );
    const config = `daemon off; pid ${folder}/pid; events {}
http {
  access_log off; ${temporary.join(" ")}
  ${above.replace("/var/cache", folder)}
  server {
    listen 127.0.0.1:${port};
    ${inside}
    location / { return 200 "the site"; }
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
  start(port, [command, inside]) {
    const folder = ownedFolder();
    const modules = ["mpm_event", "authz_core", "alias", ...command.split(" ").slice(1)];
    const config = `${modules.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
ServerName 127.0.0.1
Listen 127.0.0.1:${port}
PidFile ${folder}/pid
ErrorLog ${folder}/log
<VirtualHost *:${port}>
AliasMatch .* ${writeOwned(path.join(folder, "page"), "the site")}
${inside.replace(/(?<=^CacheRoot ).*/m, ownedFolder(folder))}
</VirtualHost>
`;
    const args = ["-DFOREGROUND", "-d", folder, "-f", writeOwned(path.join(folder, "conf"), config)];
    return startServer(apache.found, args, { folder, port });
  },
};

export const caddy = {
  found: findProgram("caddy"),
  install: "apt-get install caddy",
  start(port, [inside]) {
    const folder = ownedFolder();
    const config = `{\nadmin off\nauto_https off\n}\nhttp://127.0.0.1:${port} {\nbind 127.0.0.1\n${inside}\nrespond "the site"\n}\n`;
    return startServer(caddy.found, ["run", "--config", writeOwned(path.join(folder, "Caddyfile"), config)], {
      folder,
      port,
    });
  },
};
