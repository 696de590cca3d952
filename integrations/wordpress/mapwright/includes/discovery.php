<?php
/**
 * Leads engines to the sitemap: the robots.txt line, and redirects from the addresses that it had before.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

/** WordPress's own sitemaps, and those of Yoast, Rank Math and All in One SEO. */
const OLD_SITEMAPS = '(wp-sitemap(-[^/]+)?|sitemap_index|[^/]+-sitemap[0-9]*)\.xml';

/** @return string[] The addresses of our sitemaps. Empty until visitors can get them. */
function live_sitemaps(): array {
	$live = pairing() ? get_option( 'mapwright_live' ) : null;
	if ( ! $live || $live['unreachable'] || real_files( array_keys( $live['sitemaps'] ) ) ) {
		return [];
	}
	return array_values( $live['sitemaps'] );
}

/** @param mixed $enabled What other plugins decided. */
function keep_core_sitemap( $enabled ): bool {
	return $enabled && ! live_sitemaps();
}

function is_old_sitemap(): bool {
	$is_old = preg_match( '#^' . OLD_SITEMAPS . '$#D', (string) requested_name() ) || get_query_var( 'sitemap' );
	return $is_old && live_sitemaps();
}

/**
 * WordPress would guess a post for the address, or add a slash to it.
 *
 * @param mixed $url Where it would redirect.
 * @return mixed
 */
function skip_canonical_redirect( $url ) {
	return is_old_sitemap() ? false : $url;
}

/** Runs last, so a plugin that still serves the address has done so. Plain permalinks show the home page for a 404. */
function redirect_old_sitemap(): void {
	if ( is_old_sitemap() && ( is_404() || is_home() || is_front_page() ) ) {
		wp_redirect( live_sitemaps()[0], 301, 'Mapwright' );
		exit;
	}
}

/** With plain permalinks, WordPress has no rule for robots.txt. */
function route_robots_txt( array $query ): array {
	$is_unrouted = 'robots.txt' === requested_name() && ! get_option( 'permalink_structure' );
	return $is_unrouted && sitemaps_of_host() ? ['robots' => '1'] : $query;
}

/** @return string[] A host has one robots.txt, so on a network of folders it names every site's sitemaps. */
function sitemaps_of_host(): array {
	$sitemaps = live_sitemaps();
	$host_of = fn( string $url ): string => explode( '/', bare_url( $url ) )[0];
	foreach ( is_multisite() ? get_site_option( 'mapwright_network_sitemaps', [] ) : [] as $site_id => $site ) {
		$details = get_current_blog_id() === $site_id ? null : get_site( $site_id );
		if ( ! $details || ! $details->public || $details->archived || $details->deleted || $details->spam ) {
			continue;
		}
		if ( url_key( $details->home ) === $site['site'] && $host_of( $details->home ) === $host_of( home_address() ) ) {
			$sitemaps = array_merge( $sitemaps, $site['sitemaps'] );
		}
	}
	return $sitemaps;
}

/**
 * @param mixed $robots The text so far.
 * @param mixed $is_public False if the site asks engines to stay away.
 */
function add_sitemap_lines( $robots, $is_public ): string {
	$lines = array_map( fn( string $url ): string => "Sitemap: $url", $is_public ? sitemaps_of_host() : [] );
	$missing = array_diff( $lines, array_map( 'trim', explode( "\n", (string) $robots ) ) );
	return $missing ? rtrim( (string) $robots ) . "\n\n" . implode( "\n", $missing ) . "\n" : (string) $robots;
}

/** Tells the network and the web server which files the site now has. */
function announce_files( array $names ): void {
	if ( is_multisite() ) {
		$sites = get_site_option( 'mapwright_network_sitemaps', [] );
		$sites[get_current_blog_id()] = ['site' => url_key( home_address() ), 'sitemaps' => live_sitemaps()];
		update_site_option( 'mapwright_network_sitemaps', array_filter( $sites, fn( array $site ): bool => (bool) $site['sitemaps'] ) );
		return;
	}
	write_apache_rules( get_option( 'permalink_structure' ) ? [] : $names );
}

/** A change of permalinks decides whether Apache needs our rule, and no new version may follow it. */
function announce_files_again(): void {
	if ( live_sitemaps() ) {
		announce_files( array_keys( Store::get( 'version', 'live' )['files'] ) );
	}
}

/** With plain permalinks, Apache passes WordPress only the requests that .htaccess names. */
function write_apache_rules( array $names ): void {
	require_once ABSPATH . 'wp-admin/includes/misc.php';
	$file = web_folder() . '.htaccess';
	if ( $names && got_mod_rewrite() ) {
		$pattern = implode( '|', array_merge( array_map( 'preg_quote', $names ), ['robots\.txt', OLD_SITEMAPS] ) );
		$index = wp_parse_url( home_address(), PHP_URL_PATH ) . 'index.php';
		$rules = ['RewriteEngine On', 'RewriteCond %{REQUEST_FILENAME} !-f', "RewriteRule ^($pattern)$ $index [L]"];
		insert_with_markers( $file, 'Mapwright', array_merge( ['<IfModule mod_rewrite.c>'], $rules, ['</IfModule>'] ) );
	} elseif ( ! $names && is_writable( $file ) && extract_from_markers( $file, 'Mapwright' ) ) {
		$block = '/\n?# BEGIN Mapwright.*?# END Mapwright/s';
		file_put_contents( $file, preg_replace( $block, '', (string) file_get_contents( $file ) ), LOCK_EX );
	}
}
