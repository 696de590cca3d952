<?php
/**
 * Keeps posts that are no longer public out of every file, whatever version is stored and whether or not Mapwright is up.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

/*
 * A "withdrawn" row holds a URL and its post's texts and media, and stays until a post is public at that URL again.
 * `received` is when Mapwright took the last report on it, and `settled` the first version delivered after that.
 */

/** For each kind of file, a pattern for one entry, which captures the entry's URL. */
const ENTRY_PATTERNS = [
	'rss' => '#[ \t]*<item>.*?<link>([^<]*)</link>.*?</item>\n?#s',
	'atom' => '#[ \t]*<entry>.*?<link [^>]*href="([^"]*)".*?</entry>\n?#s',
	'llms' => '#^- \[[^\]\n]*\]\(([^)\n]*)\).*\n#m',
	'html' => '#<li><a href="([^"]*)".*\n#',
	'text' => '#^(.+)\n#m',
	'urlset' => '#<url><loc>([^<]*)</loc>(?:[^<]++|<(?!/url>))*+</url>\n#',
];

/** A pattern for the summaries, which captures what stays when one is removed. An archive's is its first post. */
const SUMMARY_PATTERNS = [
	'rss' => '#(<description>)[^<]+#',
	'atom' => '#(<summary>|<subtitle>)[^<]+#',
	'llms' => '#^(- \[[^\]\n]*\]\([^)\n]*\)|>)[: ].*#m',
];

/** A pattern for a section that is left empty. Its heading can be made of a withdrawn post's slug. */
const EMPTY_SECTION_PATTERNS = [
	'llms' => '/\n## .*\n\n(?=\n## |\z)/',
	'html' => '#<section>\n<h2>.*</h2>\n<ul>\n</ul>\n</section>\n#',
];

/** Texts are compared in runs of this many bytes. */
const QUOTE_LENGTH = 32;

/** Only the letters and digits, since a theme changes the punctuation and a feed escapes it twice. */
function letters_of( string $text ): string {
	$decode = fn( string $escaped ): string => html_entity_decode( $escaped, ENT_QUOTES | ENT_HTML5, 'UTF-8' );
	return (string) preg_replace( '/[^\p{L}\p{N}]+/u', '', $decode( $decode( wp_strip_all_tags( $text ) ) ) );
}

/** @return string[] The part of each text that a summary can quote. */
function openings_of( array $texts ): array {
	return array_map( fn( string $text ): string => mb_substr( letters_of( $text ), 0, 1500 ), $texts );
}

/**
 * @param string[] $texts The titles, excerpts and contents that the public has seen.
 * @param string[] $media From `media_of`.
 */
function withdraw_url( string $url, array $texts, array $media ): void {
	// The home page stays public when the page that it showed is gone.
	$is_home = url_key( $url ) === url_key( home_address() );
	Store::put( 'withdrawn', [url_key( $url ) => ['texts' => openings_of( $texts ), 'media' => $media, 'returned' => $is_home]] );
}

/**
 * The stored files may hold the text from before the withdrawal, so the URL stays out until they are replaced.
 *
 * @return bool Whether it was withdrawn.
 */
function reinstate_url( string $url ): bool {
	$row = Store::get( 'withdrawn', url_key( $url ) );
	if ( $row && ! $row['returned'] ) {
		Store::put( 'withdrawn', [url_key( $url ) => ['texts' => $row['texts'], 'media' => $row['media'], 'returned' => true]] );
	}
	return (bool) $row;
}

/**
 * @param array $rows The "withdrawn" rows as they were before the reports were read.
 * @param array $reports Those that Mapwright took, by name.
 * @param float $at Mapwright's time.
 */
function mark_received( array $rows, array $reports, float $at ): void {
	foreach ( array_intersect_key( $rows, $reports ) as $row ) {
		Store::update( $row['id'], $row['value'] + ['received' => $at] );
	}
}

/** A version reflects every withdrawal that Mapwright received before its `asOf`. */
function settle_withdrawals( array $version ): void {
	foreach ( Store::rows( 'withdrawn' ) as ['id' => $id, 'value' => $row] ) {
		if ( ( $row['received'] ?? INF ) >= $version['asOf'] ) {
			continue;
		}
		if ( $row['returned'] ) {
			Store::delete( [$id] );
		} elseif ( ! isset( $row['settled'] ) ) {
			Store::update( $id, $row + ['settled' => $version['number']] );
		}
	}
}

/** A test of whether a summary quotes any of the texts. */
function quote_finder( array $texts ): callable {
	$short = array_filter( $texts, fn( string $text ): bool => strlen( $text ) >= 8 && strlen( $text ) < 2 * QUOTE_LENGTH );
	$runs = array_flip( array_merge( [], ...array_map( fn( string $text ): array => str_split( $text, QUOTE_LENGTH ), $texts ) ) );
	return function ( string $summary ) use ( $short, $runs ): bool {
		$letters = letters_of( $summary );
		for ( $at = strlen( $letters ) - QUOTE_LENGTH; $at >= 0; $at-- ) {
			if ( isset( $runs[substr( $letters, $at, QUOTE_LENGTH )] ) ) {
				return true;
			}
		}
		return (bool) array_filter( $short, fn( string $text ): bool => false !== strpos( $letters, $text ) );
	};
}

/** Byte for byte the same file, unless it holds something withdrawn. */
function without_withdrawn( string $stored, string $name, string $kind, int $version ): string {
	$withdrawn = in_array( $kind, ['key', 'index'], true ) ? [] : Store::ids( 'withdrawn' );
	if ( ! $withdrawn ) {
		return $stored;
	}
	$is_packed = '.gz' === substr( $name, -3 );
	$whole = $is_packed ? (string) gzdecode( $stored ) : $stored;
	$drop_entry = function ( array $match ) use ( $withdrawn ): string {
		$url = html_entity_decode( $match[1], ENT_QUOTES | ENT_XML1, 'UTF-8' );
		// A post's later pages and comment pages go with it. /2024/05/ and /page/2/ are archives.
		$first = (string) preg_replace( '#(?<!/page)/(comment-page-)?\d{1,3}/?$|&c?page=\d+$#D', '', $url );
		$is_later_page = $first !== $url && url_key( $first ) !== url_key( home_address() ) && isset( $withdrawn[url_key( $first )] );
		return $is_later_page || isset( $withdrawn[url_key( $url )] ) ? '' : $match[0];
	};
	$body = (string) preg_replace_callback( ENTRY_PATTERNS[$kind] ?? ENTRY_PATTERNS['urlset'], $drop_entry, $whole );
	if ( isset( EMPTY_SECTION_PATTERNS[$kind] ) ) {
		$body = (string) preg_replace( EMPTY_SECTION_PATTERNS[$kind], '', $body );
	}
	if ( 'pages' === $kind ) {
		$body = (string) preg_replace_callback( '#<xhtml:link [^>]*href="([^"]*)"/>#', $drop_entry, $body );
	}
	if ( isset( SUMMARY_PATTERNS[$kind] ) || isset( MEDIA_PATTERNS[$kind] ) ) {
		$is_unsettled = fn( array $row ): bool => $version < ( $row['settled'] ?? INF );
		$rows = array_column( Store::rows( 'withdrawn' ), 'value' );
		$unsettled = array_filter( $rows, $is_unsettled );
		$quotes = quote_finder( array_merge( [], ...array_column( $unsettled, 'texts' ) ) );
		$drop_quote = fn( array $match ): string => $quotes( substr( $match[0], strlen( $match[1] ) ) ) ? $match[1] : $match[0];
		$body = isset( MEDIA_PATTERNS[$kind] )
			? without_media( $body, $kind, $rows, $unsettled, $quotes )
			: (string) preg_replace_callback( SUMMARY_PATTERNS[$kind], $drop_quote, $body );
	}
	if ( $body === $whole ) {
		return $stored;
	}
	return $is_packed ? (string) gzencode( $body ) : $body;
}
