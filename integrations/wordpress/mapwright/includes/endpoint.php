<?php
/**
 * Takes Mapwright's messages. They are POST requests to the home page, which need no permalinks and pass any page cache.
 *
 * @package Mapwright
 */

namespace Mapwright;

use RuntimeException;

defined( 'ABSPATH' ) || exit;

function endpoint_url(): string {
	return home_address() . '?mapwright=message';
}

function answer_message(): void {
	if ( 'message' !== ( $_GET['mapwright'] ?? '' ) || 'POST' !== ( $_SERVER['REQUEST_METHOD'] ?? '' ) ) {
		return;
	}
	$body = (string) file_get_contents( 'php://input' );
	$signature = sanitize_key( wp_unslash( $_SERVER['HTTP_X_MAPWRIGHT_SIGNATURE'] ?? '' ) );
	$signed_for = fn( ?array $pairing ): bool => is_for_this_site( $pairing )
		&& hash_equals( sign( $pairing['secret'], 'to-plugin', $body ), $signature );
	$pairing = $signed_for( stored_pairing() ) ? stored_pairing() : ( get_option( 'mapwright_candidate' ) ?: null );
	if ( ! $signed_for( $pairing ) ) {
		send_body( 401, 'application/json', '{"mapwright":"unpaired"}' );
	}
	ignore_user_abort( true );
	try {
		$answer = handle_message( $pairing, json_decode( $body, true ) );
	} catch ( RuntimeException $error ) {
		$answer = ['error' => $error->getMessage()];
	}
	$json = (string) wp_json_encode( (object) $answer );
	send_body( 200, 'application/json', $json, ['X-Mapwright-Signature' => sign( $pairing['secret'], $signature, $json )] );
}

/** @throws RuntimeException With words for Mapwright's screens. */
function handle_message( array $pairing, array $message ): array {
	if ( abs( time() - $message['time'] ) > CLOCK_TOLERANCE ) {
		throw new RuntimeException( 'Its clock is more than an hour from Mapwright\'s.' );
	}
	if ( 'prove' === $message['action'] ) {
		return [];
	}
	if ( stored_pairing() !== $pairing ) {
		adopt( $pairing );
	}
	switch ( $message['action'] ) {
		case 'offer':
			return ['missing' => missing_parts( $message['parts'] )];
		case 'store':
			store_parts( $message['parts'] );
			return [];
		case 'switch':
			require_newest( $message );
			switch_version( $message['version'] );
			return [];
		case 'status':
			require_newest( $message );
			save_status( $message['status'], $message['address'] );
			$has_work = $message['refresh'] || Store::summary( 'report' )['count'];
			return ['waiting' => $has_work && ! sync_unless_busy()];
		case 'sync':
			// With cURL, even a non-blocking request waits up to a second for its answer, and an editor with it.
			send_response( 202, 'text/plain', '', ['Content-Length' => '0', 'Connection' => 'close'] );
			flush();
			$message['saved'] ? sync() : sync_unless_busy();
			exit;
		case 'unpair':
			forget_pairing();
			return [];
		default:
			throw new RuntimeException( 'It is too old for this Mapwright.' );
	}
}

/**
 * A message that is replayed, or arrives late, would put an older version or status back.
 *
 * @throws RuntimeException If a message of its kind that is as new has been taken.
 */
function require_newest( array $message ): void {
	if ( $message['time'] <= ( Store::get( 'latest', $message['action'] ) ?? 0 ) ) {
		throw new RuntimeException( 'It has had a newer message. If this goes on, check Mapwright\'s clock.' );
	}
	Store::put( 'latest', [$message['action'] => $message['time']] );
}

function save_status( array $status, string $address ): void {
	update_option( 'mapwright_status', $status, false );
	update_option( 'mapwright_pairing', ['address' => $address] + stored_pairing() );
	$live = get_option( 'mapwright_live' );
	if ( $live && ! $status['serves'] ) {
		remove_files();
	} elseif ( $live ) {
		update_option( 'mapwright_live', ['unreachable' => $status['sitemapMissing']] + $live );
	}
}

/** The headers are for the caches that ignore Cache-Control. */
function keep_out_of_page_caches(): void {
	defined( 'DONOTCACHEPAGE' ) || define( 'DONOTCACHEPAGE', true );
	header( 'X-Accel-Expires: 0' );
	header( 'X-LiteSpeed-Cache-Control: no-cache' );
}

/** Ends the request. */
function send_body( int $status, string $type, string $body, array $headers = [] ): void {
	send_response( $status, $type, $body, $headers );
	exit;
}

/** Sends a body that no page cache may keep, and no other plugin may alter. */
function send_response( int $status, string $type, string $body, array $headers ): void {
	keep_out_of_page_caches();
	for ( $level = ob_get_level(); $level > 0; $level-- ) {
		ob_end_clean();
	}
	status_header( $status );
	$headers += [
		'Content-Type' => $type,
		'Cache-Control' => 'no-cache, must-revalidate, max-age=0',
		'X-Content-Type-Options' => 'nosniff',
		'Content-Security-Policy' => "sandbox; default-src 'none'; style-src 'unsafe-inline' data:",
	];
	foreach ( $headers as $name => $value ) {
		header( "$name: $value" );
	}
	echo $body; // A whole document of the type named above, so there is nothing to escape it for.
	// What other plugins print at shutdown would end up in the file.
	ob_start( '__return_empty_string' );
}
