<?php
/**
 * The column in the lists of posts, and the panel in both editors. They read only what is stored.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Post;

defined( 'ABSPATH' ) || exit;

add_action( 'admin_init', __NAMESPACE__ . '\add_columns' );
add_action( 'add_meta_boxes', __NAMESPACE__ . '\add_panel' );
add_action( 'save_post', __NAMESPACE__ . '\save_choice', 10, 2 );

function shows_status( string $post_type ): bool {
	return 'attachment' !== $post_type && is_post_type_viewable( $post_type ) && pairing();
}

function add_columns(): void {
	foreach ( array_filter( get_post_types(), __NAMESPACE__ . '\shows_status' ) as $type ) {
		add_filter( "manage_{$type}_posts_columns", fn( array $columns ): array => $columns + ['mapwright' => __( 'Sitemap', 'mapwright' )] );
		add_action( "manage_{$type}_posts_custom_column", __NAMESPACE__ . '\show_column', 10, 2 );
	}
}

/** What Mapwright last said of a post, with any choice that it has yet to get. */
function post_status( WP_Post $post ): array {
	if ( ! Changes::is_public( $post ) ) {
		return [
			'label' => __( 'Not in sitemap', 'mapwright' ),
			'reason' => '' === $post->post_password ? __( 'It is not public.', 'mapwright' ) : __( 'It has a password.', 'mapwright' ),
			'excluded' => 'exclude' === get_post_meta( $post->ID, Changes::CHOICE_META, true ),
		];
	}
	$url = (string) get_permalink( $post );
	$status = Store::get( 'url', url_key( $url ) );
	if ( ( $status['at'] ?? 0 ) < time() - MINUTE_IN_SECONDS ) {
		want_status( $url );
	}
	$choice = Store::get( 'report', 'choice' . url_key( $url ) );
	if ( $status && ! $choice ) {
		return $status;
	}
	return [
		'label' => __( 'Waiting for Mapwright', 'mapwright' ),
		'reason' => __( 'Reload in a moment.', 'mapwright' ),
		'excluded' => 'exclude' === ( $choice['kind'] ?? '' ),
	];
}

/** @return array<string, string> Values by label. */
function post_facts( array $status ): array {
	if ( ! isset( $status['at'] ) ) {
		return [];
	}
	$time = fn( ?int $at, string $otherwise ): string => $at ? format_time( $at ) : $otherwise;
	$google = $status['google'];
	return [
		__( 'Date', 'mapwright' ) => $time( $status['date'], __( 'No date', 'mapwright' ) ),
		__( 'Engines told', 'mapwright' ) => $time( $status['submittedAt'], __( 'Not yet', 'mapwright' ) ),
		__( 'Google', 'mapwright' ) => $google ? $google['verdict'] . ' (' . format_time( $google['at'] ) . ')' : __( 'Not inspected', 'mapwright' ),
	];
}

function show_column( string $column, int $post_id ): void {
	if ( 'mapwright' !== $column ) {
		return;
	}
	$status = post_status( get_post( $post_id ) );
	printf( '<strong>%s</strong>', esc_html( $status['label'] ) );
	if ( empty( $status['listed'] ) ) {
		printf( '<br>%s', esc_html( $status['reason'] ) );
		return;
	}
	foreach ( post_facts( $status ) as $label => $value ) {
		printf( '<br><small>%s: %s</small>', esc_html( $label ), esc_html( $value ) );
	}
}

/** The block editor shows a meta box as a panel in its sidebar. */
function add_panel( string $post_type ): void {
	if ( shows_status( $post_type ) ) {
		add_meta_box( 'mapwright', esc_html__( 'Mapwright', 'mapwright' ), __NAMESPACE__ . '\show_panel', $post_type, 'side' );
	}
}

function show_panel( WP_Post $post ): void {
	$status = post_status( $post );
	printf( '<p><strong>%s</strong><br>%s</p>', esc_html( $status['label'] ), esc_html( $status['reason'] ) );
	foreach ( post_facts( $status ) as $label => $value ) {
		printf( '<p>%s: %s</p>', esc_html( $label ), esc_html( $value ) );
	}
	if ( may_choose( $post ) ) {
		wp_nonce_field( "mapwright_choice_$post->ID", 'mapwright_nonce', false );
		printf(
			'<input type="hidden" name="mapwright_shown" value="%d"><input type="hidden" name="mapwright_form" value="%s">
			<p><label><input type="checkbox" name="mapwright_exclude" value="1"%s> %s</label></p>',
			(int) $status['excluded'],
			esc_attr( wp_generate_uuid4() ),
			checked( $status['excluded'], true, false ),
			esc_html__( 'Exclude from sitemap', 'mapwright' )
		);
	}
	if ( isset( $status['at'] ) ) {
		/* translators: %s: a date and time. */
		printf( '<p class="description">%s</p>', esc_html( sprintf( __( 'As of %s.', 'mapwright' ), format_time( $status['at'] ) ) ) );
	}
}

function may_choose( WP_Post $post ): bool {
	return current_user_can( 'edit_post', $post->ID ) && current_user_can( 'publish_post', $post->ID );
}

/** Only a box that the editor changed is a choice, so a save never undoes what was chosen in Mapwright meanwhile. */
function save_choice( int $post_id, WP_Post $post ): void {
	if ( ! wp_verify_nonce( sanitize_key( $_POST['mapwright_nonce'] ?? '' ), "mapwright_choice_$post_id" ) || ! may_choose( $post ) ) {
		return;
	}
	// The block editor saves one form many times, so what it last saved takes the place of what it first showed.
	$form = 'mapwright_form_' . sanitize_key( $_POST['mapwright_form'] ?? '' );
	$before = get_transient( $form ) ?: ( empty( $_POST['mapwright_shown'] ) ? 'include' : 'exclude' );
	$choice = empty( $_POST['mapwright_exclude'] ) ? 'include' : 'exclude';
	if ( $choice !== $before ) {
		set_transient( $form, $choice, DAY_IN_SECONDS );
		update_post_meta( $post_id, Changes::CHOICE_META, $choice );
	}
}
