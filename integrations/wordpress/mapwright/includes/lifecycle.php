<?php
/**
 * Activation, deactivation and removal.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

/** Runs `$work` on this site, or with `$network_wide` on each site of the network. */
function for_sites( bool $network_wide, callable $work ): void {
	if ( ! $network_wide || ! is_multisite() ) {
		$work();
		return;
	}
	foreach ( get_sites( ['fields' => 'ids', 'number' => 0] ) as $site_id ) {
		switch_to_blog( $site_id );
		$work();
		restore_current_blog();
	}
}

function on_activated( string $plugin, ?bool $network_wide ): void {
	if ( plugin_basename( PLUGIN_FILE ) !== $plugin ) {
		return;
	}
	$code_is_unclaimed = true;
	$activate = function () use ( &$code_is_unclaimed ): void {
		if ( pairing() ) {
			// Nothing was reported while the plugin was off.
			Changes::report_hidden_posts();
			Changes::report_deleted_posts();
			Changes::report_everything();
			queue_reports( ['files' => ['kind' => 'files']] );
		}
		if ( $code_is_unclaimed ) {
			$error = pair_from_config( true );
			$code_is_unclaimed = ! $error || 'wordpress-address' === $error->get_error_code();
		}
	};
	for_sites( (bool) $network_wide, $activate );
}

/** The pairing stays, so activating again needs no code. The files go, as they would fall out of date. */
function on_deactivated( ?bool $network_wide ): void {
	$deadline = time() + 10;
	$deactivate = function () use ( $deadline ): void {
		if ( stored_pairing() ) {
			remove_files();
			Changes::note_public_posts( $deadline );
		}
	};
	for_sites( (bool) $network_wide, $deactivate );
}

function remove_all_data(): void {
	unpair();
	Store::drop();
	foreach ( array_merge( PAIRING_OPTIONS, ['candidate', 'code_tried', 'pairing_error'] ) as $name ) {
		delete_option( "mapwright_$name" );
	}
	delete_post_meta_by_key( Changes::CHOICE_META );
}

/** For when a site of a network is deleted. */
function add_table_to_drop( array $tables, int $site_id ): array {
	global $wpdb;
	return array_merge( $tables, [$wpdb->get_blog_prefix( $site_id ) . 'mapwright'] );
}
