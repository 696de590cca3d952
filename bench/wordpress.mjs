// What the WordPress plugin adds to a page view and to a save, and how soon a new post is live.
import fs from "node:fs";
import os from "node:os";
import { startProgram, until } from "../e2e/support/program.mjs";
import { startWordPress } from "../e2e/support/servers/wordpress.mjs";
import { loadLibrary, percentile, round, scratch } from "./measure.mjs";
import { timed } from "./screens.mjs";

const REQUESTS = 25;
const NEW_POSTS = 3;
const PLUGIN = "mapwright/mapwright.php";

/** Turns the plugin off for a request with `off`, saves a post on `save`, and logs what each request took in all. */
const probe = (log) => `<?php
if (!isset($_GET['probe'])) return;
$usage = function () { $used = getrusage(); return ($used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec']) * 1e3 + ($used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec']) / 1e3; };
[$cpu, $wall] = [$usage(), microtime(true)];
if ($_GET['probe'] === 'off') add_filter('option_active_plugins', '__return_empty_array');
if (isset($_GET['save'])) add_action('wp_loaded', function () { wp_update_post(['ID' => 1, 'post_content' => uniqid()]); exit; });
register_shutdown_function(fn() => file_put_contents('${log}',
  json_encode([$_GET['probe'], $usage() - $cpu, (microtime(true) - $wall) * 1e3, $GLOBALS['wpdb']->num_queries]) . "\\n", FILE_APPEND));`;

/** Requests with and without the plugin take turns, so that a busy machine slows both alike. */
async function compare(address, log) {
  fs.writeFileSync(log, "");
  for (let n = 0; n < 2 * REQUESTS; n++) await (await fetch(`${address}&probe=${n % 2 ? "on" : "off"}`)).text();
  const samples = fs.readFileSync(log, "utf8").trim().split("\n").map(JSON.parse);
  const median = (state, column) =>
    percentile(
      samples.filter(([own]) => own === state).map((sample) => sample[column]),
      0.5,
    );
  const columns = ["CPU ms", "wall ms", "queries"].map((name, at) => [
    name,
    `${round(median("off", at + 1))} → ${round(median("on", at + 1))}`,
  ]);
  return Object.fromEntries(columns);
}

export async function wordPress() {
  process.env.MAPWRIGHT_DATA = scratch();
  const lib = await loadLibrary();
  const wp = await startWordPress({ posts: 60 });
  const app = await startProgram(["--port", "0"]);
  const sitemap = async () => (await fetch(`${wp.url}sitemap.txt`)).text();
  try {
    const { id } = await lib.addSite({ address: wp.url, allowPrivate: true }, lib.COMMAND_LINE);
    const isIdle = () => !lib.activeJobs(id).some(({ runAt }) => runAt < Date.now() + 5000);
    wp.copyPlugin();
    wp.define({ MAPWRIGHT_CODE: (await lib.createPairingCode(lib.getSite(id), lib.COMMAND_LINE)).code });
    await wp.php(`activate_plugin('${PLUGIN}');`);
    await until("the crawl", isIdle);
    await lib.requestPublish(id, lib.COMMAND_LINE);
    await until("the sitemap", async () => isIdle() && (await sitemap()).includes("/story-1/\n"));

    const seconds = [];
    for (let n = 0; n < NEW_POSTS; n++) {
      await wp.php(
        `wp_insert_post(['post_title' => 'New ${n}', 'post_content' => 'News ${n}.', 'post_status' => 'publish']);`,
      );
      const isListed = async () => (await sitemap()).includes(`/new-${n}/\n`);
      seconds.push(round((await timed(() => until("the new post", isListed))) / 1000));
      await until("the worker", isIdle);
    }
    console.log(`From Publish to the site's own sitemap: ${seconds.join(", ")} s`);

    const log = `${scratch()}/requests.log`;
    fs.mkdirSync(`${wp.root}/wp-content/mu-plugins`);
    fs.writeFileSync(`${wp.root}/wp-content/mu-plugins/probe.php`, probe(log));
    const rows = { "page view": await compare(`${wp.url}story-1/?`, log), save: await compare(`${wp.url}?save`, log) };
    process.kill(app.pidOf("dashboard"), "SIGSTOP");
    rows["save, Mapwright hung"] = await compare(`${wp.url}?save`, log);
    console.log(`Medians without → with the plugin, at a load average of ${round(os.loadavg()[0])}:`);
    console.table(rows);
  } finally {
    await app.signalAll("SIGKILL");
    await wp.stop();
  }
}
