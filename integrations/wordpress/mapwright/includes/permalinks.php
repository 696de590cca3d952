<?php
/**
 * Earlier permalink settings. The stored files use them until the crawl that follows a change has been published.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Post;

defined( 'ABSPATH' ) || exit;

/** @param mixed $structure The setting before it was changed. */
function keep_former_permalinks( $structure ): void {
	if ( pairing() ) {
		$structures = array_unique( array_merge( [(string) $structure], get_option( 'mapwright_permalinks', [] ) ) );
		update_option( 'mapwright_permalinks', array_slice( $structures, 0, 5 ), false );
	}
}

/** @return string[] The other URLs that a public post has under those settings. */
function former_permalinks( WP_Post $post ): array {
	global $wp_rewrite;
	$current = $wp_rewrite;
	$urls = [];
	foreach ( get_option( 'mapwright_permalinks', [] ) as $structure ) {
		$setting = fn(): string => $structure;
		add_filter( 'pre_option_permalink_structure', $setting );
		// phpcs:disable WordPress.WP.GlobalVariablesOverride -- A page's link is built by this object.
		$wp_rewrite = clone $current;
		$wp_rewrite->init();
		$urls[] = (string) get_permalink( $post );
		$wp_rewrite = $current;
		// phpcs:enable
		remove_filter( 'pre_option_permalink_structure', $setting );
	}
	return array_filter( $urls, fn( string $url ): bool => url_key( $url ) !== url_key( (string) get_permalink( $post ) ) );
}
