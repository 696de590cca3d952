<?php
/**
 * Plugin Name: Mapwright
 * Description: Serves the sitemaps and feeds that your Mapwright publishes, and tells it when a post changes.
 * Version: 2.0.0
 * Requires at least: 5.7
 * Requires PHP: 7.4
 * Author: Mapwright
 * License: MIT
 * Text Domain: mapwright
 * Update URI: false
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

const PLUGIN_FILE = __FILE__;

require_once __DIR__ . '/includes/store.php';
require_once __DIR__ . '/includes/messages.php';
require_once __DIR__ . '/includes/pairing.php';
require_once __DIR__ . '/includes/lifecycle.php';
require_once __DIR__ . '/includes/endpoint.php';
require_once __DIR__ . '/includes/files.php';
require_once __DIR__ . '/includes/discovery.php';
require_once __DIR__ . '/includes/withdrawals.php';
require_once __DIR__ . '/includes/media.php';
require_once __DIR__ . '/includes/permalinks.php';
require_once __DIR__ . '/includes/changes.php';
require_once __DIR__ . '/includes/sync.php';

if ( is_admin() ) {
	require_once __DIR__ . '/admin/status.php';
	require_once __DIR__ . '/admin/settings.php';
	require_once __DIR__ . '/admin/posts.php';
}

// Not the activation hook: Mapwright calls back, and the plugin is not yet active when that one runs.
add_action( 'activated_plugin', __NAMESPACE__ . '\on_activated', 10, 2 );
register_deactivation_hook( __FILE__, __NAMESPACE__ . '\on_deactivated' );
add_action( 'admin_init', __NAMESPACE__ . '\pair_from_config', 10, 0 );
add_filter( 'wpmu_drop_tables', __NAMESPACE__ . '\add_table_to_drop', 10, 2 );

add_action( 'wp_loaded', __NAMESPACE__ . '\answer_message', 0 );
add_action( 'wp_loaded', __NAMESPACE__ . '\serve_file', 0 );
add_filter( 'wp_sitemaps_enabled', __NAMESPACE__ . '\keep_core_sitemap' );
add_filter( 'request', __NAMESPACE__ . '\route_robots_txt' );
add_filter( 'robots_txt', __NAMESPACE__ . '\add_sitemap_lines', PHP_INT_MAX, 2 );
add_action( 'update_option_permalink_structure', __NAMESPACE__ . '\announce_files_again', 10, 0 );
add_filter( 'redirect_canonical', __NAMESPACE__ . '\skip_canonical_redirect' );
add_action( 'template_redirect', __NAMESPACE__ . '\redirect_old_sitemap', PHP_INT_MAX );

add_action( 'update_option_permalink_structure', __NAMESPACE__ . '\keep_former_permalinks' );
Changes::listen();
add_action( 'shutdown', __NAMESPACE__ . '\sync_after_request', PHP_INT_MAX );
