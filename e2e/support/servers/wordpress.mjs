// Debian's WordPress on loopback, with MariaDB behind a socket. It has no cron, and can reach no outside host.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { until } from "../program.mjs";
import { HOSTS } from "./wordpress-hosts.mjs";

const CORE = "/usr/share/wordpress";
const MARIADB = "/usr/sbin/mariadbd";
const PLUGIN = path.resolve(import.meta.dirname, "../../../integrations/wordpress/mapwright");

export const hasWordPress = [`${CORE}/wp-content/themes/twentytwentyone`, MARIADB].every((file) => fs.existsSync(file));
export const ADMIN = { user: "admin", password: "a-test-password" };

const run = async (program, args, options) => (await promisify(execFile)(program, args, options)).stdout;
const succeeds = (promise) => promise.then(() => true).catch(() => false);

/** Returns the function that ends it, with its workers. */
function launch(program, args, env) {
  const child = spawn(program, args, { stdio: "ignore", detached: true, env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  return async () => {
    process.kill(-child.pid, "SIGKILL");
    await exited;
  };
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await promisify(server.close.bind(server))();
  return port;
}

/** What a web server's rewrite rules do, those of a network of folders included. */
const ROUTER = `<?php
$path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'])[0]);
$file = $_SERVER['DOCUMENT_ROOT'] . $path;
if (is_file($file) || is_file("$file/index.php")) return false;
$script = preg_match('#^/[^/]+(/wp-.*\\.php)$#', $path, $match) ? $match[1] : '/index.php';
$_SERVER['SCRIPT_NAME'] = $_SERVER['PHP_SELF'] = $script;
unset($_SERVER['PATH_INFO']);
require $_SERVER['DOCUMENT_ROOT'] . $script;`;

const config = (folder) => `<?php
define('DB_HOST', 'localhost:${folder}/socket');
define('DB_NAME', getenv('TEST_DATABASE'));
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('DISABLE_WP_CRON', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('FS_METHOD', 'direct');
define('WP_DEBUG', true);
define('WP_DEBUG_DISPLAY', false);
define('WP_DEBUG_LOG', '${folder}/php.log');
foreach (json_decode(file_get_contents('${folder}/constants.json'), true) as $name => $value) define($name, $value);
$table_prefix = 'wp_';
function wp_mail() { return true; }
require_once ABSPATH . 'wp-settings.php';`;

/**
 * A new site with pretty permalinks and `posts` posts, in the folder `base` of its host. With `network`, the main site
 * of a network of folders. `server` is one of `HOSTS`, in place of PHP's own.
 */
export async function startWordPress({ posts = 4, network = false, workers = 4, server, base = "/" } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-wordpress-"));
  const webRoot = `${folder}/www`;
  const root = path.resolve(webRoot + base);
  const stops = [];
  const constants = {};
  const sqlArgs = ["--no-defaults", "-uroot", `--socket=${folder}/socket`];
  const sql = (text) => run("mariadb", [...sqlArgs, "-e", text]);

  function define(more) {
    fs.writeFileSync(`${folder}/constants.json`, JSON.stringify(Object.assign(constants, more)));
  }

  async function serve(database, count) {
    const host = `127.0.0.1:${await freePort()}`;
    const env = { TEST_DATABASE: database, ...(count > 1 && { PHP_CLI_SERVER_WORKERS: String(count) }) };
    const options = ["-d", "opcache.enable_cli=1", "-d", "opcache.revalidate_freq=0"];
    const own = ["php", [...options, "-S", host, "-t", root, `${folder}/router.php`]];
    const programs = server ? HOSTS[server]({ folder, host, webRoot, base }) : [own];
    for (const [program, args] of programs) stops.push(launch(program, args, env));
    const url = `http://${host}${base}`;
    await until("PHP", () =>
      fetch(`${url}wp-includes/version.php`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    /** Runs PHP from the command line, with the site at `at` loaded, and returns what it prints. */
    const php = (code, { at = base, first = "" } = {}) => {
      const load = `$_SERVER['HTTP_HOST'] = '${host}'; $_SERVER['REQUEST_URI'] = '${at}'; ${first}
        require '${root}/wp-load.php'; require_once ABSPATH . 'wp-admin/includes/admin.php';`;
      return run("php", ["-r", load + code], { env: { ...process.env, ...env } });
    };
    return { url, host, php };
  }

  async function stop() {
    for (const end of stops) await end();
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    fs.mkdirSync(`${folder}/data`);
    const small = ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0", "--skip-innodb-doublewrite"];
    const place = [`--user=${os.userInfo().username}`, `--datadir=${folder}/data`, `--socket=${folder}/socket`];
    stops.push(launch(MARIADB, ["--no-defaults", ...place, "--skip-networking", "--skip-grant-tables", ...small]));
    fs.mkdirSync(path.dirname(root), { recursive: true });
    await run("cp", ["-rL", CORE, root]);
    fs.writeFileSync(`${root}/wp-config.php`, config(folder));
    fs.writeFileSync(`${folder}/router.php`, ROUTER);
    define({});
    fs.writeFileSync(`${folder}/php.log`, "");
    // A host's PHP runs as another user.
    if (server) await run("chmod", ["a+rwX", folder, `${folder}/php.log`, root, `${root}/.htaccess`]);
    await until("MariaDB", () => succeeds(sql("CREATE DATABASE live")));
    const site = await serve("live", workers);
    await site.php(
      `require ABSPATH . 'wp-admin/includes/upgrade.php';
      add_filter('pre_http_request', fn() => new WP_Error('off', 'No requests.'));
      wp_install('Test site', '${ADMIN.user}', 'admin@example.test', true, '', '${ADMIN.password}');
      foreach (['template' => 'twentytwentyone', 'stylesheet' => 'twentytwentyone', 'show_avatars' => 0, 'ping_sites' => '']
        as $name => $value) update_option($name, $value);
      $wp_rewrite->set_permalink_structure('/%postname%/');`,
      { first: `define('WP_INSTALLING', true); define('WP_SITEURL', '${site.url.slice(0, -1)}');` },
    );
    await site.php(`wp_set_current_user(1);
      for ($n = 1; $n <= ${posts}; $n++) wp_insert_post(['post_title' => "Story $n", 'post_status' => 'publish',
        'post_date' => gmdate('Y-m-d H:i:s', 1700000000 + $n * 86400),
        'post_content' => '<p>' . implode(' ', array_map(fn($word) => "tale{$n}word$word", range(1, 60))) . '.</p>']);
      flush_rewrite_rules(false);`);
    if (network) {
      await site.php(`require_once ABSPATH . 'wp-admin/includes/upgrade.php';
        foreach ($wpdb->tables('ms_global') as $name => $table) $wpdb->$name = $table;
        install_network();
        populate_network(1, '${site.host}', 'admin@example.test', 'Test network', '/', false);`);
      define({ MULTISITE: true, SUBDOMAIN_INSTALL: false, DOMAIN_CURRENT_SITE: site.host, PATH_CURRENT_SITE: "/" });
    }
    return {
      ...site,
      root,
      define,
      stop,
      copyPlugin: () => fs.cpSync(PLUGIN, `${root}/wp-content/plugins/mapwright`, { recursive: true }),
      /** PHP's notices and errors that name a file of the plugin. */
      pluginErrors: () =>
        fs
          .readFileSync(`${folder}/php.log`, "utf8")
          .split("\n")
          .filter((line) => /plugins\/mapwright|database error.*mapwright/.test(line)),
      /** A copy at another address, made as migration tools make one: by search and replace in the database. */
      async stagingCopy() {
        await sql("CREATE DATABASE staging");
        const copy = await serve("staging", 2);
        const dump = await run("mariadb-dump", [...sqlArgs, "live"], { maxBuffer: 2 ** 26 });
        fs.writeFileSync(`${folder}/dump.sql`, dump.replaceAll(site.host, copy.host));
        await run("mariadb", [...sqlArgs, "staging", "-e", `source ${folder}/dump.sql`]);
        return copy;
      },
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
