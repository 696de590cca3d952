<?php
/**
 * The local copy of the published files. Each is stored in compressed parts, named by their content.
 *
 * @package Mapwright
 */

namespace Mapwright;

use RuntimeException;

defined( 'ABSPATH' ) || exit;

/** @return string[] Those of the names that are not stored. */
function missing_parts( array $names ): array {
	return array_values( array_diff( $names, array_keys( Store::ids( 'part' ) ) ) );
}

/** @throws RuntimeException If the database refuses them. */
function store_parts( array $parts ): void {
	if ( ! Store::put( 'part', $parts ) ) {
		throw new RuntimeException( 'The site\'s database did not store a file.' );
	}
}

function parts_of( ?array $version ): array {
	return array_merge( [], ...array_column( $version['files'] ?? [], 'parts' ) );
}

/**
 * Makes a version live by writing one row, so a reader gets all of the old one or all of the new.
 *
 * @throws RuntimeException If the version is not whole.
 */
function switch_version( array $version ): void {
	$before = Store::get( 'version', 'live' );
	if ( missing_parts( parts_of( $version ) ) || ! Store::put( 'version', ['live' => $version] ) ) {
		throw new RuntimeException( 'The site\'s database does not hold every file.' );
	}
	update_option( 'mapwright_live', ['sitemaps' => $version['sitemaps'], 'unreachable' => false], true );
	settle_withdrawals( $version );
	// A request that has just read the old version still needs its parts.
	Store::delete( array_diff_key( Store::ids( 'part' ), array_flip( array_merge( parts_of( $version ), parts_of( $before ) ) ) ) );
	announce_files( array_keys( $version['files'] ) );
}

function remove_files(): void {
	update_option( 'mapwright_live', [], true );
	Store::clear( 'version', 'part' );
	announce_files( [] );
}

/** The requested path within the site's folder; null outside it, and for a request that is not a read. */
function requested_name(): ?string {
	if ( ! in_array( $_SERVER['REQUEST_METHOD'] ?? '', ['GET', 'HEAD'], true ) ) {
		return null;
	}
	$path = rawurldecode( explode( '?', wp_unslash( $_SERVER['REQUEST_URI'] ?? '' ) )[0] );
	$folder = rawurldecode( (string) wp_parse_url( home_address(), PHP_URL_PATH ) );
	return 0 === strpos( $path, $folder ) ? (string) substr( $path, strlen( $folder ) ) : null;
}

function read_file( array $file ): ?string {
	$body = '';
	foreach ( $file['parts'] as $name ) {
		$part = Store::get( 'part', $name );
		if ( null === $part ) {
			return null;
		}
		$body .= gzdecode( base64_decode( $part ) );
	}
	return $body;
}

function serve_file(): void {
	$name = requested_name();
	if ( ! preg_match( '#^[^/]+\.(xml|txt|html|gz)$#D', (string) $name ) || ! pairing() ) {
		return;
	}
	// The next version may have this file, or change robots.txt, and a cached answer would hide that.
	if ( '.html' !== substr( $name, -5 ) && ! headers_sent() ) {
		keep_out_of_page_caches();
	}
	$version = Store::get( 'version', 'live' );
	$file = $version['files'][$name] ?? null;
	// With permalinks that end in .html, a page of the site can have the HTML sitemap's name.
	if ( ! $file || ( 'html' === $file['kind'] && url_to_postid( home_address() . $name ) ) ) {
		return;
	}
	wp_raise_memory_limit( 'mapwright' );
	$body = read_file( $file );
	if ( null === $body ) {
		send_body( 503, 'text/plain', "Try again later.\n", ['Retry-After' => '60'] );
	}
	$body = without_withdrawn( $body, $name, $file['kind'], $version['number'] );
	$tag = '"' . md5( $body ) . '"';
	$is_unchanged = false !== strpos( wp_unslash( $_SERVER['HTTP_IF_NONE_MATCH'] ?? '' ), $tag );
	send_body( $is_unchanged ? 304 : 200, $file['type'], $is_unchanged ? '' : $body, ['ETag' => $tag] );
}

/** The folder that the web server shows at the site's address. WordPress itself may be in a folder below it. */
function web_folder(): string {
	$path = fn( string $url ): string => trailingslashit( (string) wp_parse_url( $url, PHP_URL_PATH ) );
	$home = $path( home_address() );
	if ( is_multisite() ) {
		return ABSPATH . substr( $home, strlen( get_network()->path ) );
	}
	$below = (string) substr( $path( (string) get_option( 'siteurl' ) ), strlen( $home ) );
	return '' === $below ? ABSPATH : dirname( ABSPATH, substr_count( $below, '/' ) ) . '/';
}

/** @return string[] Those of the names that are real files, which the web server sends without asking WordPress. */
function real_files( array $names ): array {
	$folder = web_folder();
	return array_values( array_filter( $names, fn( string $name ): bool => is_file( $folder . $name ) ) );
}
