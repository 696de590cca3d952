<?php
/**
 * Settings → Mapwright.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

add_action( 'admin_menu', __NAMESPACE__ . '\add_settings_page' );
add_action( 'admin_notices', __NAMESPACE__ . '\show_pairing_notice' );
add_action( 'admin_post_mapwright_pair', __NAMESPACE__ . '\submit_pair' );
add_action( 'admin_post_mapwright_unpair', __NAMESPACE__ . '\submit_unpair' );
add_filter( 'plugin_action_links_' . plugin_basename( PLUGIN_FILE ), __NAMESPACE__ . '\add_action_link' );

function add_settings_page(): void {
	$title = __( 'Mapwright', 'mapwright' );
	add_options_page( $title, $title, 'manage_options', 'mapwright', __NAMESPACE__ . '\show_settings' );
}

function add_action_link( array $links ): array {
	return array_merge( [sprintf( '<a href="%s">%s</a>', esc_url( settings_url() ), esc_html__( 'Settings', 'mapwright' ) )], $links );
}

function show_pairing_notice(): void {
	if ( 'plugins' === ( get_current_screen()->id ?? '' ) && ! pairing() && current_user_can( 'manage_options' ) ) {
		$status = site_status();
		printf(
			'<div class="notice notice-info"><p>%s <a href="%s">%s</a></p></div>',
			esc_html( implode( ' ', array_merge( [$status['summary']], $status['problems'] ) ) ),
			esc_url( settings_url() ),
			esc_html__( 'Enter a pairing code', 'mapwright' )
		);
	}
}

function check_request( string $action ): void {
	if ( ! current_user_can( 'manage_options' ) ) {
		wp_die( esc_html__( 'Only an administrator can pair this site.', 'mapwright' ), '', 403 );
	}
	check_admin_referer( $action );
}

function return_to_settings( string $result ): void {
	wp_safe_redirect( add_query_arg( 'result', $result, settings_url() ) );
	exit;
}

function submit_pair(): void {
	check_request( 'mapwright_pair' );
	$error = pair_and_record( sanitize_text_field( wp_unslash( $_POST['code'] ?? '' ) ) );
	return_to_settings( $error ? 'failed' : 'paired' );
}

function submit_unpair(): void {
	check_request( 'mapwright_unpair' );
	return_to_settings( unpair() ? 'unpaired' : 'unpaired-here' );
}

function result_notice(): ?string {
	$result = sanitize_key( $_GET['result'] ?? '' );
	if ( 'paired' === $result ) {
		return pairing()
			? __( 'This site is paired with Mapwright.', 'mapwright' )
			: __( 'Mapwright is checking this site\'s URL. Reload in a moment. If nothing changes, its Activity screen says why.', 'mapwright' );
	}
	$notices = [
		'unpaired' => __( 'The pairing has ended. WordPress\'s own sitemap is back.', 'mapwright' ),
		'unpaired-here' => __( 'The pairing has ended here. Mapwright could not be told, so unpair the site there too.', 'mapwright' ),
	];
	return $notices[$result] ?? null;
}

function open_form( string $action ): void {
	printf( '<form method="post" action="%s">', esc_url( admin_url( 'admin-post.php' ) ) );
	printf( '<input type="hidden" name="action" value="%s">', esc_attr( $action ) );
	wp_nonce_field( $action );
}

function show_pair_form(): void {
	open_form( 'mapwright_pair' );
	printf(
		'<table class="form-table" role="presentation"><tr><th scope="row"><label for="mapwright-code">%s</label></th><td>
		<input type="text" id="mapwright-code" name="code" class="large-text code" required autocomplete="off" aria-describedby="mapwright-code-help">
		<p class="description" id="mapwright-code-help">%s</p></td></tr></table>',
		esc_html__( 'Pairing code', 'mapwright' ),
		esc_html__( 'In Mapwright, open this site and choose Get Pairing Code.', 'mapwright' )
	);
	submit_button( __( 'Pair', 'mapwright' ) );
	echo '</form>';
}

function show_unpair_form( array $pairing ): void {
	$url = address_of( $pairing ) . ( get_option( 'mapwright_status' )['path'] ?? '' );
	open_form( 'mapwright_unpair' );
	printf( '<p><a class="button button-primary" href="%s">%s</a> ', esc_url( $url ), esc_html__( 'Open in Mapwright', 'mapwright' ) );
	submit_button( __( 'Unpair', 'mapwright' ), 'secondary', 'submit', false );
	echo '</p></form>';
}

function show_settings(): void {
	printf( '<div class="wrap"><h1>%s</h1>', esc_html__( 'Mapwright', 'mapwright' ) );
	$notice = result_notice();
	if ( $notice ) {
		printf( '<div class="notice notice-info"><p>%s</p></div>', esc_html( $notice ) );
	}
	echo wp_kses_post( status_html( site_status() ) );
	$pairing = pairing();
	$pairing ? show_unpair_form( $pairing ) : show_pair_form();
	echo '</div>';
}
