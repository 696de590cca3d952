import { strToU8, zipSync } from "fflate";
import { VERSION } from "../../base/version";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { decodedPathPattern, forwardingOf } from "./forwarding";

const php = (text: string): string => `'${text.replace(/[\\']/g, "\\$&")}'`;

/** One PHP file that shows the site's files on its own host, in place of WordPress's own sitemap. */
function wordPressPlugin(site: Site): string {
  const forwarding = forwardingOf(site);
  const { kinds, stems } = site.settings.files;
  const name = kinds.xml ? `${stems.index}.xml` : kinds.text && `${stems.text}.txt`;
  return `<?php
/**
 * Plugin Name: Mapwright
 * Description: Shows the sitemaps and feeds that Mapwright publishes for this site, in place of WordPress's own sitemap.
 * Version: ${VERSION}
 * Requires PHP: 7.4
 * License: MIT
 * Update URI: false
 */

namespace Mapwright;

defined('ABSPATH') || exit;

const SOURCE = ${php(forwarding.source.href)};
const OURS = ${php(`#${decodedPathPattern(forwarding)}#D`)};
const SITEMAP = ${php(name ? publicRoot(site.scope) + name : "")};
const TYPES = [
    'xml' => 'application/xml; charset=utf-8',
    'txt' => 'text/plain; charset=utf-8',
    'html' => 'text/html; charset=utf-8',
    'gz' => 'application/gzip',
];

function copies_folder() {
    return wp_upload_dir(null, false)['basedir'] . '/mapwright';
}

// The name gives away neither Mapwright's address nor the IndexNow key.
function copy_path($name) {
    return copies_folder() . '/' . hash('sha256', SOURCE . $name);
}

function keep_copy($path, $body) {
    if (is_file($path) && md5_file($path) === md5($body)) return;
    $draft = $path . '.' . uniqid('', true);
    if (!wp_mkdir_p(dirname($path))) return;
    if (@file_put_contents($draft, $body) !== strlen($body) || !@rename($draft, $path)) @unlink($draft);
}

function send($body, $type) {
    while (ob_get_level() && ob_end_clean());
    status_header(200);
    header('Content-Type: ' . $type);
    header('Cache-Control: no-cache');
    header('X-Content-Type-Options: nosniff');
    header("Content-Security-Policy: sandbox; default-src 'none'; style-src 'unsafe-inline'");
    echo $body;
    exit;
}

function serve() {
    if (!in_array($_SERVER['REQUEST_METHOD'] ?? '', ['GET', 'HEAD'], true)) return;
    $path = rawurldecode(explode('?', $_SERVER['REQUEST_URI'] ?? '')[0]);
    if (SITEMAP && $path === wp_parse_url(home_url('/wp-sitemap.xml'), PHP_URL_PATH)) {
        wp_redirect(SITEMAP, 301);
        exit;
    }
    if (!preg_match(OURS, $path, $match)) return;

    $name = $match[1];
    $copy = copy_path($name);
    $answer = wp_remote_get(SOURCE . $name, ['timeout' => 10, 'redirection' => 0]);
    $status = (int) wp_remote_retrieve_response_code($answer);
    if ($status === 200) {
        $body = wp_remote_retrieve_body($answer);
        keep_copy($copy, $body);
        send($body, wp_remote_retrieve_header($answer, 'content-type'));
    }
    if ($status === 404) {
        if (is_file($copy)) unlink($copy);
        return;
    }
    // The last good copy is served while Mapwright is down.
    if (is_file($copy)) send(file_get_contents($copy), TYPES[pathinfo($name, PATHINFO_EXTENSION)]);
    wp_die('Try again later.', '', ['response' => 503]);
}

function name_sitemap($robots, $is_public) {
    return SITEMAP && $is_public ? rtrim($robots) . "\\n\\nSitemap: " . SITEMAP . "\\n" : $robots;
}

function remove_copies() {
    array_map('unlink', glob(copies_folder() . '/*') ?: []);
    if (is_dir(copies_folder())) rmdir(copies_folder());
}

// Early, so that no SEO plugin answers for these names first.
add_action('init', __NAMESPACE__ . '\\serve', 0);
add_filter('robots_txt', __NAMESPACE__ . '\\name_sitemap', PHP_INT_MAX, 2);
if (SITEMAP) add_filter('wp_sitemaps_enabled', '__return_false');
register_deactivation_hook(__FILE__, __NAMESPACE__ . '\\remove_copies');
`;
}

/** As WordPress's “Upload Plugin” takes it. */
export function wordPressPluginZip(site: Site): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync({ "mapwright/mapwright.php": strToU8(wordPressPlugin(site)) }));
}
