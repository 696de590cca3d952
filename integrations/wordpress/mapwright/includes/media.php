<?php
/**
 * Takes a withdrawn post's images and videos out of the entries of other pages, such as the archives that showed it.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Post;

defined( 'ABSPATH' ) || exit;

/** For each kind of file, a pattern for one image or video. */
const MEDIA_PATTERNS = [
	'images' => '#<image:image>.*?</image:image>#s',
	'videos' => '#<video:video>.*?</video:video>#s',
];

/** The same for each size of a file, on any host, and for a video's page and its player. */
function media_key( string $url ): string {
	$url = rawurldecode( html_entity_decode( $url, ENT_QUOTES | ENT_HTML5, 'UTF-8' ) );
	$path = (string) wp_parse_url( $url, PHP_URL_PATH );
	if ( preg_match( '#([^/]*/[^/]+?)(-\d+x\d+|-scaled|-rotated)*\.\w+$#D', $path, $file ) ) {
		return $file[1];
	}
	return preg_match( '/[?&]v=([\w-]+)/', $url, $video ) ? $video[1] : wp_basename( $path );
}

/** @return string[] The keys of what a post shows: the addresses in it, its galleries and its featured image. */
function media_of( WP_Post $post ): array {
	preg_match_all( '#(?:https?://|(?<=["\'])/)[^\s"\'<>\[\]\\\\]+#', $post->post_content, $addresses );
	preg_match_all( '/\[(?:gallery|playlist)\b([^\]]*)\]/', $post->post_content, $galleries );
	$ids = [get_post_thumbnail_id( $post )];
	foreach ( $galleries[1] as $attributes ) {
		$named = wp_parse_id_list( shortcode_parse_atts( $attributes )['ids'] ?? [] );
		$ids = array_merge( $ids, $named ?: array_keys( get_attached_media( '', $post ) ) );
	}
	$urls = array_merge( $addresses[0], array_filter( array_map( 'wp_get_attachment_url', array_filter( $ids ) ) ) );
	return array_values( array_unique( array_filter( array_map( __NAMESPACE__ . '\media_key', $urls ) ) ) );
}

/**
 * Another post may have the same file of its own. Mapwright can tell, so a post keeps what a settled version gives it.
 *
 * @param array $rows The "withdrawn" rows.
 * @param array $unsettled Those that the version does not reflect.
 * @param callable $quotes Tells whether a text quotes one of those.
 */
function without_media( string $body, string $kind, array $rows, array $unsettled, callable $quotes ): string {
	$keys_of = fn( array $some ): array => array_flip( array_merge( [], ...array_column( $some, 'media' ) ) );
	[$all, $recent] = [$keys_of( $rows ), $keys_of( $unsettled )];
	$trim_item = function ( string $item, string $page ) use ( $all, $recent, $quotes ): string {
		preg_match_all( '#<(?:image:|video:content_|video:player_)loc>([^<]*)#', $item, $addresses );
		$keys = array_flip( array_map( __NAMESPACE__ . '\media_key', $addresses[1] ) );
		if ( array_intersect_key( $keys, $recent ) || ( array_intersect_key( $keys, $all ) && ! url_to_postid( $page ) ) ) {
			return '';
		}
		// A video with no description has its page's summary. It must have one, so its title stands in.
		$is_quote = preg_match( '#<video:title>([^<]*)</video:title>(<video:description>([^<]*))#', $item, $texts ) && $quotes( $texts[3] );
		return $is_quote ? str_replace( $texts[2], "<video:description>$texts[1]", $item ) : $item;
	};
	$trim_entry = function ( array $entry ) use ( $kind, $trim_item ): string {
		$page = html_entity_decode( $entry[1], ENT_QUOTES | ENT_XML1, 'UTF-8' );
		$rest = (string) preg_replace_callback( MEDIA_PATTERNS[$kind], fn( array $item ): string => $trim_item( $item[0], $page ), $entry[0] );
		return preg_match( MEDIA_PATTERNS[$kind], $rest ) ? $rest : '';
	};
	return (string) preg_replace_callback( ENTRY_PATTERNS['urlset'], $trim_entry, $body );
}
