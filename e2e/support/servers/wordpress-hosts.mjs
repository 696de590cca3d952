// The web servers that hosts put in front of WordPress. Each writes its settings in `folder`, and gives what to launch.
import fs from "node:fs";

const FPM = fs.existsSync("/usr/sbin") && fs.readdirSync("/usr/sbin").find((name) => /^php-fpm\d/.test(name));
const APACHE_MODULES = "/usr/lib/apache2/modules";

export const hasHosts = Boolean(FPM) && ["nginx", "apache2"].every((name) => fs.existsSync(`/usr/sbin/${name}`));

/** Apache refuses to work as root. The others follow it, so that all can read the same files. */
const asRoot = (settings) => (process.getuid() === 0 ? settings : "");

function written(file, text) {
  fs.writeFileSync(file, text);
  return file;
}

function fpm(folder) {
  const settings = `[global]
error_log = ${folder}/fpm.log
[www]
${asRoot("user = nobody\ngroup = nogroup")}
listen = ${folder}/fpm.socket
listen.mode = 0666
pm = static
pm.max_children = 4
clear_env = no
php_admin_value[opcache.revalidate_freq] = 0`;
  return [`/usr/sbin/${FPM}`, ["--nodaemonize", "-y", written(`${folder}/fpm.conf`, settings)]];
}

export const HOSTS = {
  /** With no rewrite rules but those of .htaccess. */
  apache({ folder, host, webRoot }) {
    const modules = ["mpm_event", "authz_core", "dir", "rewrite", "proxy", "proxy_fcgi"];
    const settings = `${modules.map((name) => `LoadModule ${name}_module ${APACHE_MODULES}/mod_${name}.so`).join("\n")}
${asRoot("User nobody\nGroup nogroup")}
ServerName 127.0.0.1
Listen ${host}
PidFile ${folder}/apache.pid
ErrorLog ${folder}/apache.log
DocumentRoot ${webRoot}
DirectoryIndex index.php
<Directory ${webRoot}>
  AllowOverride All
</Directory>
<FilesMatch \\.php$>
  SetHandler "proxy:unix:${folder}/fpm.socket|fcgi://localhost"
</FilesMatch>`;
    return [
      fpm(folder),
      ["/usr/sbin/apache2", ["-DFOREGROUND", "-d", folder, "-f", written(`${folder}/apache.conf`, settings)]],
    ];
  },

  /** With a page cache that is set up as most guides have it: it ignores Cache-Control, and passes those signed in. */
  nginx({ folder, host, webRoot, base }) {
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${folder}/${use};`,
    );
    const settings = `daemon off; pid ${folder}/nginx.pid; ${asRoot("user nobody nogroup;")} events {}
http {
  access_log off; ${temporary.join(" ")}
  fastcgi_cache_path ${folder}/cache keys_zone=pages:1m;
  map $http_cookie $signed_in { default 0; ~wordpress_logged_in 1; }
  server {
    listen ${host}; root ${webRoot}; index index.php;
    location / { try_files $uri $uri/ ${base}index.php?$args; }
    location ~ \\.php$ {
      include /etc/nginx/fastcgi.conf;
      fastcgi_param HTTP_HOST $http_host;
      fastcgi_pass unix:${folder}/fpm.socket;
      fastcgi_cache pages;
      fastcgi_cache_key $request_method$request_uri;
      fastcgi_cache_valid 200 301 404 1h;
      fastcgi_ignore_headers Cache-Control Expires Set-Cookie;
      fastcgi_cache_bypass $signed_in;
      fastcgi_no_cache $signed_in;
      add_header X-Cache $upstream_cache_status always;
    }
  }
}`;
    return [fpm(folder), ["/usr/sbin/nginx", ["-e", "stderr", "-c", written(`${folder}/nginx.conf`, settings)]]];
  },
};
