<?php
/**
 * Pairing with Mapwright, and ending it.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Error;

defined( 'ABSPATH' ) || exit;

/** The options that last as long as a pairing, without their prefix. */
const PAIRING_OPTIONS = ['pairing', 'live', 'due', 'status', 'sync_error', 'permalinks'];

/** The stored pairing, even if it belongs to the site that this one was copied from. */
function stored_pairing(): ?array {
	return get_option( 'mapwright_pairing' ) ?: null;
}

/** The site's address is kept as a hash, which the search and replace that makes a staging copy cannot rewrite. */
function is_for_this_site( ?array $pairing ): bool {
	return $pairing && url_key( home_address() ) === $pairing['site'];
}

/** The pairing in force. A copy of the site at another address has none. */
function pairing(): ?array {
	$pairing = stored_pairing();
	return is_for_this_site( $pairing ) ? $pairing : null;
}

/** Pairs with the Mapwright that gave the code. Returns null if it did, or if its check of this site is under way. */
function pair( string $code ): ?WP_Error {
	$code = trim( $code );
	$candidate = [
		'address' => explode( '.', $code )[0],
		'secret' => bin2hex( random_bytes( 32 ) ),
		'site' => url_key( home_address() ),
	];
	if ( ! preg_match( '/^[\w-]+\.[\w-]+$/D', $code ) || ! preg_match( '#^https?://[!-~]+$#D', address_of( $candidate ) ) ) {
		return new WP_Error( 'not-a-code', __( 'That is not a pairing code. Copy the whole code from Mapwright.', 'mapwright' ) );
	}
	if ( ! Store::create() ) {
		$text = __( 'The plugin could not create its database table. Ask your host to allow that.', 'mapwright' );
		return new WP_Error( 'database', $text );
	}
	// Mapwright calls back to check this secret. Until it has, an earlier pairing stays in force.
	update_option( 'mapwright_candidate', $candidate, false );
	$answer = ask_mapwright( $candidate, ['action' => 'pair', 'code' => $code, 'secret' => $candidate['secret']], 15 );
	if ( ! is_wp_error( $answer ) ) {
		if ( $answer['paired'] ) {
			adopt( $candidate );
		}
		return null;
	}
	if ( 'unreachable' !== $answer->get_error_code() ) {
		delete_option( 'mapwright_candidate' );
		return $answer;
	}
	/* translators: 1: Mapwright's address. 2: the reason. */
	$text = __( 'This site cannot reach Mapwright at %1$s (%2$s). Set a public URL in Mapwright\'s Settings, or allow its host in WP_ACCESSIBLE_HOSTS. Otherwise choose SFTP, FTPS or a ZIP under Publish Sitemaps, Delivery in Mapwright: they work without the plugin.', 'mapwright' );
	return new WP_Error( 'unreachable', sprintf( $text, address_of( $candidate ), rtrim( $answer->get_error_message(), '.' ) ) );
}

/** Pairs, and keeps any error for the plugin's screen. */
function pair_and_record( string $code ): ?WP_Error {
	$error = pair( $code );
	update_option( 'mapwright_pairing_error', $error ? $error->get_error_message() : '', false );
	return $error;
}

/** Puts a pairing in force once Mapwright has accepted it. The answer and Mapwright's first message both do this. */
function adopt( array $candidate ): void {
	// Mapwright's first message may have been answered by another process since the options were read.
	wp_cache_delete( 'alloptions', 'options' );
	wp_cache_delete( 'notoptions', 'options' );
	$before = stored_pairing();
	if ( ( $before['secret'] ?? '' ) === $candidate['secret'] ) {
		return;
	}
	if ( $before && ! is_for_this_site( $before ) ) {
		forget_pairing();
	}
	add_option( 'mapwright_live', [] );
	add_option( 'mapwright_due', 0 );
	update_option( 'mapwright_pairing', $candidate, true );
	delete_option( 'mapwright_candidate' );
	update_option( 'mapwright_pairing_error', '', false );
	Changes::report_hidden_posts();
}

function config_code(): string {
	return defined( 'MAPWRIGHT_CODE' ) ? (string) constant( 'MAPWRIGHT_CODE' ) : '';
}

/** Tries the code in wp-config.php once. With `$again`, a site that is not paired tries it once more. */
function pair_from_config( bool $again = false ): ?WP_Error {
	$code = config_code();
	if ( '' === $code || ( get_option( 'mapwright_code_tried' ) === md5( $code ) && ( ! $again || stored_pairing() ) ) ) {
		return null;
	}
	update_option( 'mapwright_code_tried', md5( $code ), false );
	$error = pair_and_record( $code );
	// On a network the code may be another site's, which is nothing to report here.
	if ( $error && ( pairing() || ( is_multisite() && 'wordpress-address' === $error->get_error_code() ) ) ) {
		update_option( 'mapwright_pairing_error', '', false );
	} elseif ( $error ) {
		error_log( 'Mapwright: ' . $error->get_error_message() );
	}
	return $error;
}

/** Ends the pairing here, and returns whether Mapwright knows. A copy of the site never ends the live site's. */
function unpair(): bool {
	$pairing = pairing();
	$answer = $pairing ? ask_mapwright( $pairing, ['action' => 'unpair'], 5 ) : [];
	forget_pairing();
	return ! is_wp_error( $answer ) || 'wordpress-unpaired' === $answer->get_error_code();
}

function forget_pairing(): void {
	if ( ! stored_pairing() ) {
		return;
	}
	remove_files();
	Store::clear( 'report', 'withdrawn', 'former', 'public', 'url', 'wanted', 'latest' );
	foreach ( PAIRING_OPTIONS as $name ) {
		delete_option( "mapwright_$name" );
	}
}
