<?php
/**
 * Sends the queued reports, and refreshes what wp-admin shows. No visitor or editor waits for either.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

/** Seconds before a page view starts another attempt. */
const RETRY_AFTER = 15;
/** Reports in one message, and their bytes, which stay under a proxy's usual limit of 1 MB. */
const BATCH_REPORTS = 20000;
const BATCH_BYTES = 900000;

function on_site( int $site_id, callable $work ): void {
	$is_other = is_multisite() && get_current_blog_id() !== $site_id;
	$is_other && switch_to_blog( $site_id );
	$work();
	$is_other && restore_current_blog();
}

/** @return int[] The sites that this request has queued something for. `$add` adds the current one. */
function sites_to_sync( bool $add = false ): array {
	static $sites = [];
	if ( $add ) {
		$sites[get_current_blog_id()] = true;
	}
	return array_keys( $sites );
}

function queue_reports( array $reports ): void {
	if ( ! $reports ) {
		return;
	}
	Store::put( 'report', $reports );
	sites_to_sync( true );
	if ( ! get_option( 'mapwright_due' ) ) {
		update_option( 'mapwright_due', time() + RETRY_AFTER, true );
	}
}

/** @param string $choice "exclude" or "include". */
function queue_choice( string $url, string $choice ): void {
	$by = wp_get_current_user()->display_name ?? '';
	queue_reports( ['choice' . url_key( $url ) => ['kind' => $choice, 'url' => $url, 'by' => (string) $by]] );
}

/** Asks for what Mapwright says of a URL, for the next time that it is shown. */
function want_status( string $url ): void {
	Store::put( 'wanted', [url_key( $url ) => $url] );
	sites_to_sync( true );
}

/** WP-Cron is not used: many sites turn it off, or run it too seldom. */
function sync_after_request(): void {
	if ( defined( 'WP_UNINSTALL_PLUGIN' ) || wp_installing() ) {
		return;
	}
	foreach ( sites_to_sync() as $site_id ) {
		on_site( $site_id, fn() => start_sync( true ) );
	}
	$due = sites_to_sync() || ! pairing() ? 0 : (int) get_option( 'mapwright_due' );
	if ( $due && $due <= time() ) {
		update_option( 'mapwright_due', time() + RETRY_AFTER );
		start_sync( false );
	}
}

/** Syncs after the response has gone where PHP can do that, and otherwise in a request of its own, as WP-Cron does. */
function start_sync( bool $saved ): void {
	$pairing = pairing();
	if ( ! $pairing ) {
		return;
	}
	foreach ( array_filter( ['fastcgi_finish_request', 'litespeed_finish_request'], 'function_exists' ) as $finish_request ) {
		$finish_request();
		$saved ? sync() : sync_unless_busy();
		return;
	}
	$options = ['blocking' => false, 'timeout' => 0.5, 'sslverify' => apply_filters( 'https_local_ssl_verify', false )];
	wp_remote_post( endpoint_url(), signed_request( $pairing['secret'], 'to-plugin', ['action' => 'sync', 'saved' => $saved] ) + $options );
}

/** An import that is still running sends its reports when it ends, as one batch. */
function sync_unless_busy(): bool {
	['count' => $count, 'newest' => $newest] = Store::summary( 'report' );
	return ( $count < 50 || $newest < time() - 5 ) && sync();
}

/** Returns whether the queue is empty. One process sends at a time, so that reports arrive in order. */
function sync(): bool {
	do {
		if ( ! Store::lock( 30 ) ) {
			return false;
		}
		$sent = send_batch();
		Store::clear( 'lock' );
		$is_empty = 0 === Store::summary( 'report' )['count'];
	} while ( $sent && ! $is_empty );
	if ( pairing() ) {
		update_option( 'mapwright_due', $is_empty ? 0 : time() + RETRY_AFTER );
	}
	return $is_empty;
}

function next_batch(): array {
	$bytes = 0;
	$fits = function ( array $row ) use ( &$bytes ): bool {
		$bytes += strlen( (string) wp_json_encode( $row['value'], JSON_UNESCAPED_SLASHES ) ) + 1;
		return $bytes <= BATCH_BYTES;
	};
	return array_filter( Store::rows( 'report', BATCH_REPORTS ), $fits );
}

/** @return string[] The URLs that editors are most likely to look at next. */
function recent_urls(): array {
	$types = array_diff( array_filter( get_post_types(), 'is_post_type_viewable' ), ['attachment'] );
	$posts = get_posts( ['post_type' => $types, 'orderby' => 'modified', 'numberposts' => 100, 'has_password' => false] );
	return array_map( 'get_permalink', $posts );
}

/** Reports are deleted only once Mapwright has signed for them. */
function send_batch(): bool {
	$pairing = pairing();
	if ( ! $pairing ) {
		return false;
	}
	$withdrawn = Store::rows( 'withdrawn' );
	$reports = next_batch();
	$wanted = Store::rows( 'wanted', 200 );
	$urls = array_values( array_unique( array_merge( array_column( $wanted, 'value' ), recent_urls() ) ) );
	$answer = ask_mapwright( $pairing, ['action' => 'sync', 'reports' => array_column( $reports, 'value' ), 'urls' => $urls], 8 );
	if ( is_wp_error( $answer ) ) {
		// The site may have been paired again while this request waited.
		wp_cache_delete( 'alloptions', 'options' );
		if ( 'wordpress-unpaired' === $answer->get_error_code() && ( pairing()['secret'] ?? '' ) === $pairing['secret'] ) {
			forget_pairing();
		} elseif ( 'wordpress-unpaired' !== $answer->get_error_code() ) {
			update_option( 'mapwright_sync_error', $answer->get_error_message(), false );
		}
		return false;
	}
	mark_received( $withdrawn, $reports, $answer['receivedAt'] );
	Store::delete( array_merge( array_column( $reports, 'id' ), array_column( $wanted, 'id' ) ) );
	Store::put( 'url', array_combine( array_map( __NAMESPACE__ . '\url_key', $urls ), $answer['urls'] ) );
	update_option( 'mapwright_status', $answer['status'], false );
	delete_option( 'mapwright_sync_error' );
	return true;
}
