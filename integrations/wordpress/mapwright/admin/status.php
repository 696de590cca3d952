<?php
/**
 * The site's status: the dashboard widget and the Site Health test. They read only what is stored.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

add_action( 'wp_dashboard_setup', __NAMESPACE__ . '\add_widget' );
add_filter( 'site_status_tests', __NAMESPACE__ . '\add_health_test' );

function format_time( int $time ): string {
	/* translators: a date and time, in PHP's format. It has to fit a column. */
	return (string) wp_date( __( 'Y/m/d H:i', 'mapwright' ), $time );
}

function settings_url(): string {
	return admin_url( 'options-general.php?page=mapwright' );
}

/** @return string[] What only this side can see. */
function local_problems(): array {
	$problems = [];
	$live = Store::get( 'version', 'live' );
	foreach ( real_files( array_keys( $live['files'] ?? [] ) ) as $name ) {
		/* translators: %s: a file name. */
		$problems[] = sprintf( __( 'A real file, %s, is in the way of Mapwright\'s. Delete it from the site\'s folder.', 'mapwright' ), $name );
	}
	$robots = real_files( ['robots.txt'] ) ? (string) file_get_contents( web_folder() . 'robots.txt' ) : null;
	foreach ( null === $robots ? [] : ( $live['sitemaps'] ?? [] ) as $url ) {
		if ( false === strpos( $robots, $url ) ) {
			/* translators: %s: a line of robots.txt. */
			$problems[] = sprintf( __( 'robots.txt is a real file, which the plugin does not edit. Add this line to it: %s', 'mapwright' ), "Sitemap: $url" );
		}
	}
	$error = get_option( 'mapwright_sync_error' );
	if ( $error ) {
		/* translators: %s: the reason. */
		$problems[] = sprintf( __( 'Mapwright could not be reached. Changes are kept, and will be sent again. %s', 'mapwright' ), $error );
	}
	return $problems;
}

/** @return array{good: bool, summary: string, problems: string[], at: ?int} */
function site_status(): array {
	if ( ! pairing() ) {
		$summary = stored_pairing()
			? __( 'This is a copy of a site that was paired at another URL, so it serves and reports nothing. If the site has moved, move it in Mapwright and pair it again.', 'mapwright' )
			: __( 'This site is not paired with Mapwright.', 'mapwright' );
		return ['good' => false, 'summary' => $summary, 'problems' => array_filter( [get_option( 'mapwright_pairing_error' )] ), 'at' => null];
	}
	$status = get_option( 'mapwright_status' );
	$problems = array_merge( array_filter( [get_option( 'mapwright_pairing_error' )] ), local_problems(), $status['problems'] ?? [] );
	if ( $status && $status['at'] < time() - HOUR_IN_SECONDS ) {
		$problems[] = __( 'Mapwright has not been in touch for over an hour. Check that it is running.', 'mapwright' );
	}
	return [
		'good' => ! $problems && ( $status['live'] ?? false ),
		'summary' => $status['summary'] ?? __( 'Paired. Mapwright has not sent a status yet.', 'mapwright' ),
		'problems' => $problems,
		'at' => $status['at'] ?? null,
	];
}

function status_html( array $status ): string {
	$html = '<p><strong>' . esc_html( $status['summary'] ) . '</strong></p>';
	foreach ( $status['problems'] as $problem ) {
		$html .= '<div class="notice notice-warning notice-alt inline"><p>' . esc_html( $problem ) . '</p></div>';
	}
	foreach ( live_sitemaps() as $url ) {
		$html .= sprintf( '<p><a href="%s">%s</a></p>', esc_url( $url ), esc_html( $url ) );
	}
	if ( $status['at'] ) {
		/* translators: %s: a date and time. */
		$html .= '<p class="description">' . esc_html( sprintf( __( 'As of %s.', 'mapwright' ), format_time( $status['at'] ) ) ) . '</p>';
	}
	return $html;
}

function settings_link(): string {
	return sprintf( '<a href="%s">%s</a>', esc_url( settings_url() ), esc_html__( 'Mapwright settings', 'mapwright' ) );
}

function add_widget(): void {
	if ( current_user_can( 'edit_others_posts' ) ) {
		wp_add_dashboard_widget( 'mapwright', esc_html__( 'Mapwright', 'mapwright' ), __NAMESPACE__ . '\show_widget' );
	}
}

function show_widget(): void {
	echo wp_kses_post( status_html( site_status() ) . ( current_user_can( 'manage_options' ) ? '<p>' . settings_link() . '</p>' : '' ) );
}

function add_health_test( array $tests ): array {
	$tests['direct']['mapwright'] = ['label' => __( 'Mapwright', 'mapwright' ), 'test' => __NAMESPACE__ . '\health_test'];
	return $tests;
}

function health_test(): array {
	$status = site_status();
	return [
		'test' => 'mapwright',
		'status' => $status['good'] ? 'good' : 'recommended',
		'label' => $status['good']
			? __( 'Mapwright\'s sitemap is live', 'mapwright' )
			: __( 'Mapwright\'s sitemap has a problem', 'mapwright' ),
		'badge' => ['label' => __( 'Search engines', 'mapwright' ), 'color' => 'blue'],
		'description' => status_html( $status ),
		'actions' => '<p>' . settings_link() . '</p>',
	];
}
