<?php
/**
 * The plugin's one table. Unlike the uploads folder, it has no public address and every web server shares it.
 *
 * @package Mapwright
 */

namespace Mapwright;

defined( 'ABSPATH' ) || exit;

/** Each row is a JSON value under a kind and a name. Writing a row again gives it a new, higher id. */
final class Store {
	public static function table(): string {
		global $wpdb;
		return $wpdb->prefix . 'mapwright';
	}

	public static function create(): bool {
		global $wpdb;
		$table = self::table();
		return false !== $wpdb->query(
			"CREATE TABLE IF NOT EXISTS $table (
				id bigint unsigned NOT NULL AUTO_INCREMENT,
				kind varchar(16) NOT NULL,
				name varchar(80) NOT NULL,
				value longtext NOT NULL,
				saved_at bigint NOT NULL,
				PRIMARY KEY (id),
				UNIQUE KEY kind_name (kind, name)
			)"
		);
	}

	public static function drop(): void {
		global $wpdb;
		$wpdb->query( 'DROP TABLE IF EXISTS ' . self::table() );
	}

	/** @param array<string, mixed> $values By name. */
	public static function put( string $kind, array $values ): bool {
		global $wpdb;
		$rows = [];
		foreach ( $values as $name => $value ) {
			$rows[] = $wpdb->prepare( '(%s, %s, %s, %d)', $kind, $name, wp_json_encode( $value ), time() );
		}
		$replace = 'REPLACE INTO ' . self::table() . ' (kind, name, value, saved_at) VALUES ';
		return ! $rows || false !== $wpdb->query( $replace . implode( ', ', $rows ) );
	}

	/** @return mixed Null if there is no such row. */
	public static function get( string $kind, string $name ) {
		global $wpdb;
		$select = 'SELECT value FROM ' . self::table() . ' WHERE kind = %s AND name = %s';
		return json_decode( $wpdb->get_var( $wpdb->prepare( $select, $kind, $name ) ) ?? 'null', true );
	}

	/** @return array<string, array{id: int, value: mixed}> By name, oldest first. */
	public static function rows( string $kind, int $limit = PHP_INT_MAX ): array {
		global $wpdb;
		$select = 'SELECT id, name, value FROM ' . self::table() . ' WHERE kind = %s ORDER BY id LIMIT %d';
		$rows = [];
		foreach ( $wpdb->get_results( $wpdb->prepare( $select, $kind, $limit ) ) as $row ) {
			$rows[$row->name] = ['id' => (int) $row->id, 'value' => json_decode( $row->value, true )];
		}
		return $rows;
	}

	/** @return array<string, int> The ids, by name. */
	public static function ids( string $kind ): array {
		global $wpdb;
		$select = 'SELECT id, name FROM ' . self::table() . ' WHERE kind = %s';
		return array_map( 'intval', array_column( $wpdb->get_results( $wpdb->prepare( $select, $kind ) ), 'id', 'name' ) );
	}

	/** @return array{count: int, newest: int} */
	public static function summary( string $kind ): array {
		global $wpdb;
		$select = 'SELECT COUNT(*) AS count, MAX(saved_at) AS newest FROM ' . self::table() . ' WHERE kind = %s';
		$row = $wpdb->get_row( $wpdb->prepare( $select, $kind ), ARRAY_A );
		return ['count' => (int) ( $row['count'] ?? 0 ), 'newest' => (int) ( $row['newest'] ?? 0 )];
	}

	/**
	 * Changes a row in place, unless it was written again since it was read.
	 *
	 * @param mixed $value The new value.
	 */
	public static function update( int $id, $value ): void {
		global $wpdb;
		$wpdb->update( self::table(), ['value' => wp_json_encode( $value )], ['id' => $id] );
	}

	/** @param int[] $ids A row that was written again since these were read stays. */
	public static function delete( array $ids ): void {
		global $wpdb;
		if ( $ids ) {
			$wpdb->query( 'DELETE FROM ' . self::table() . ' WHERE id IN (' . implode( ',', array_map( 'intval', $ids ) ) . ')' );
		}
	}

	public static function clear( string ...$kinds ): void {
		global $wpdb;
		foreach ( $kinds as $kind ) {
			$wpdb->delete( self::table(), ['kind' => $kind] );
		}
	}

	/** Takes the one lock, unless a process took it in the last `$seconds`. `clear('lock')` releases it. */
	public static function lock( int $seconds ): bool {
		global $wpdb;
		$table = self::table();
		$wpdb->query( $wpdb->prepare( "DELETE FROM $table WHERE kind = 'lock' AND saved_at < %d", time() - $seconds ) );
		$insert = "INSERT IGNORE INTO $table (kind, name, value, saved_at) VALUES ('lock', '', '1', %d)";
		return 1 === $wpdb->query( $wpdb->prepare( $insert, time() ) );
	}
}

/** An address without what may differ between spellings of one page: the scheme, `www.`, escapes, the last slash. */
function bare_url( string $url ): string {
	return untrailingslashit( rawurldecode( (string) preg_replace( '#^https?://(www\.)?#i', '', $url ) ) );
}

/** The name of a URL's rows. */
function url_key( string $url ): string {
	return 'u' . md5( bare_url( $url ) );
}
