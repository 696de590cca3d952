<?php
/**
 * Signed messages between the plugin and Mapwright.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Error;

defined( 'ABSPATH' ) || exit;

/** Seconds by which a message's time may differ from the receiver's. */
const CLOCK_TOLERANCE = 3600;

/** `$purpose` keeps a signature from passing in the other direction, or for the answer to another message. */
function sign( string $secret, string $purpose, string $body ): string {
	return hash_hmac( 'sha256', "$purpose\n$body", $secret );
}

/** The arguments of `wp_remote_post` for a signed message. */
function signed_request( string $secret, string $purpose, array $message ): array {
	$envelope = ['time' => microtime( true ), 'nonce' => bin2hex( random_bytes( 8 ) ), 'home' => home_address()];
	$body = (string) wp_json_encode( $message + $envelope, JSON_UNESCAPED_SLASHES );
	return [
		'body' => $body,
		'redirection' => 0,
		'headers' => [
			'Content-Type' => 'application/json',
			'X-Mapwright-Key' => hash( 'sha256', $secret ),
			'X-Mapwright-Signature' => sign( $secret, $purpose, $body ),
		],
	];
}

/**
 * Sends a message, and waits for the answer.
 *
 * @return array|WP_Error The error's code is Mapwright's kind of error, or "unreachable".
 */
function ask_mapwright( array $pairing, array $message, int $timeout ) {
	$request = signed_request( $pairing['secret'], 'to-mapwright', $message );
	$response = wp_remote_post( address_of( $pairing ) . '/hooks/wordpress', $request + ['timeout' => $timeout] );
	if ( is_wp_error( $response ) ) {
		return new WP_Error( 'unreachable', $response->get_error_message() );
	}
	$body = trim( wp_remote_retrieve_body( $response ) );
	$answer = json_decode( $body, true );
	$expected = sign( $pairing['secret'], $request['headers']['X-Mapwright-Signature'], $body );
	$given = wp_remote_retrieve_header( $response, 'x-mapwright-signature' );
	if ( is_array( $answer ) && is_string( $given ) && hash_equals( $expected, $given ) ) {
		return $answer;
	}
	$error = $answer['error'] ?? null;
	if ( isset( $error['kind'], $error['message'] ) ) {
		return new WP_Error( $error['kind'], trim( $error['message'] . ' ' . ( $error['remedy'] ?? '' ) ) );
	}
	/* translators: %d: an HTTP status code. */
	$text = __( 'Something other than Mapwright responded, with status code %d.', 'mapwright' );
	return new WP_Error( 'unreachable', sprintf( $text, wp_remote_retrieve_response_code( $response ) ) );
}

/** The site's address as it is configured. `home_url()` can differ by language or scheme between requests. */
function home_address(): string {
	return trailingslashit( (string) get_option( 'home' ) );
}

/** Mapwright's address. It is stored encoded, so that a search and replace of the site's host leaves it alone. */
function address_of( array $pairing ): string {
	return (string) base64_decode( strtr( $pairing['address'], '-_', '+/' ) );
}
