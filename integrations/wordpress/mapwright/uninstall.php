<?php
/**
 * Ends each site's pairing, and removes all that the plugin stored.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

require_once __DIR__ . '/mapwright.php';

for_sites( true, __NAMESPACE__ . '\remove_all_data' );
delete_site_option( 'mapwright_network_sitemaps' );
