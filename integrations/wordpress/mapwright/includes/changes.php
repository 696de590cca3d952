<?php
/**
 * Turns edits into reports, by comparing what the public could see of a post before and after.
 *
 * @package Mapwright
 */

namespace Mapwright;

use WP_Post;

defined( 'ABSPATH' ) || exit;

/**
 * A report's kind is "changed" or "withdrawn"; or "related" or "hidden", which mean the same but count only if
 * Mapwright knows the URL. Whether a date archive or an attachment page is part of the site is up to the theme.
 */
final class Changes {
	/** An editor's choice that waits for the post to be public, and so to have a URL. */
	public const CHOICE_META = '_mapwright_choice';

	private const FORMER_TEXTS = 30;
	private const NOTED_AT_ONCE = 100;
	private const NOTED_WITH_TEXT = 1000;

	/** @var array<int, array<int, ?array>> By site and post, what the public saw before this request's edit. */
	private static array $before = [];

	/** A new post gets its terms before its save ends, and until then has no earlier state to remember. */
	private static bool $is_inserting = false;

	public static function listen(): void {
		// This filter is the last hook before trashing changes a post's slug.
		add_filter( 'wp_insert_post_parent', [self::class, 'before_save'], 10, 2 );
		add_action( 'before_delete_post', [self::class, 'remember'] );
		add_action( 'add_term_relationship', [self::class, 'before_terms'], 10, 3 );
		add_action( 'delete_term_relationships', [self::class, 'before_terms'], 10, 3 );
		add_action( 'wp_after_insert_post', [self::class, 'after_save'], 10, 2 );
		add_action( 'after_delete_post', [self::class, 'after_save'], 10, 2 );
		foreach ( ['edit_terms', 'edited_term', 'pre_delete_term'] as $hook ) {
			add_action( $hook, [self::class, 'term_changed'] );
		}
		foreach ( ['permalink_structure', 'category_base', 'tag_base', 'blog_public', 'show_on_front', 'page_on_front'] as $name ) {
			add_action( "update_option_$name", [self::class, 'report_everything'], 10, 0 );
		}
		add_action( 'shutdown', [self::class, 'finish'] );
	}

	public static function is_public( WP_Post $post ): bool {
		return '' === $post->post_password && is_post_publicly_viewable( $post );
	}

	/**
	 * @param mixed $parent_id Passed through.
	 * @param mixed $post_id Empty for a new post.
	 * @return mixed
	 */
	public static function before_save( $parent_id, $post_id ) {
		self::$is_inserting = ! $post_id;
		self::remember( (int) $post_id );
		return $parent_id;
	}

	/** @param mixed $terms Unused. */
	public static function before_terms( int $object_id, $terms, string $taxonomy ): void {
		if ( ! self::$is_inserting && is_taxonomy_viewable( $taxonomy ) ) {
			self::remember( $object_id, false );
		}
	}

	/** Notes a post as it is, with the pages and attachments whose URLs are built on its own. */
	public static function remember( int $post_id, bool $with_children = true ): void {
		$site_id = get_current_blog_id();
		$post = $post_id && pairing() ? get_post( $post_id ) : null;
		if ( ! $post || ! is_post_type_viewable( $post->post_type ) || array_key_exists( $post_id, self::$before[$site_id] ?? [] ) ) {
			return;
		}
		self::$before[$site_id][$post_id] = self::public_view( $post );
		$types = is_post_type_hierarchical( $post->post_type ) ? [$post->post_type, 'attachment'] : ['attachment'];
		$query = ['post_parent' => $post_id, 'post_type' => $types, 'post_status' => ['publish', 'inherit']];
		foreach ( $with_children ? get_children( $query ) : [] as $child ) {
			self::remember( $child->ID );
		}
	}

	public static function after_save( int $post_id, ?WP_Post $post ): void {
		self::$is_inserting = false;
		// A revision is saved in the middle of its post's save.
		if ( $post && is_post_type_viewable( $post->post_type ) && pairing() ) {
			self::compare( $post_id );
		}
	}

	/** For edits that no save followed, such as a change of terms alone. */
	public static function finish(): void {
		foreach ( array_keys( array_filter( self::$before ) ) as $site_id ) {
			on_site( $site_id, fn() => pairing() && self::compare( 0 ) );
		}
	}

	private static function public_view( ?WP_Post $post ): ?array {
		if ( ! $post || ! self::is_public( $post ) ) {
			return null;
		}
		$is_attachment = 'attachment' === $post->post_type;
		return [
			'url' => (string) get_permalink( $post ),
			'former_urls' => former_permalinks( $post ),
			'is_attachment' => $is_attachment,
			'texts' => [$post->post_title, $post->post_excerpt, strip_shortcodes( $post->post_content )],
			'media' => $is_attachment ? [] : media_of( $post ),
			'archives' => $is_attachment ? [] : self::archives_of( $post ),
		];
	}

	/** @return array<string, string> The kind of report, by URL. */
	private static function archives_of( WP_Post $post ): array {
		$main = [home_url( '/' ), get_post_type_archive_link( $post->post_type )];
		foreach ( array_filter( get_object_taxonomies( $post ), 'is_taxonomy_viewable' ) as $taxonomy ) {
			$terms = get_the_terms( $post, $taxonomy );
			foreach ( is_array( $terms ) ? $terms : [] as $term ) {
				foreach ( array_merge( [$term->term_id], get_ancestors( $term->term_id, $taxonomy ) ) as $term_id ) {
					$main[] = get_term_link( (int) $term_id, $taxonomy );
				}
			}
		}
		$others = [];
		if ( 'post' === $post->post_type ) {
			[$year, $month, $day] = array_map( 'intval', explode( '-', $post->post_date ) );
			$others = [get_year_link( $year ), get_month_link( $year, $month ), get_day_link( $year, $month, $day )];
			$others[] = $post->post_author ? get_author_posts_url( (int) $post->post_author ) : null;
		}
		return array_fill_keys( array_filter( $main, 'is_string' ), 'changed' ) + array_fill_keys( array_filter( $others ), 'related' );
	}

	/** Reports the saved post, and each remembered one that now differs. */
	private static function compare( int $saved_id ): void {
		$site_id = get_current_blog_id();
		$gone = [];
		$present = [];
		foreach ( ( self::$before[$site_id] ?? [] ) + ( $saved_id ? [$saved_id => null] : [] ) as $post_id => $before ) {
			$after = self::public_view( get_post( $post_id ) );
			$is_saved = $post_id === $saved_id;
			if ( $before === $after && ! $is_saved ) {
				// Another plugin can save a post in the middle of this one's save, which is then still to come.
				continue;
			}
			unset( self::$before[$site_id][$post_id] );
			$gone += $before ? self::reports_of_former( $post_id, $before, $after ) : [];
			$present += $after ? self::reports_of_present( $post_id, $after ) : [];
		}
		queue_reports( $present + $gone );
	}

	private static function reports_of_present( int $post_id, array $view ): array {
		reinstate_url( $view['url'] );
		$choice = get_post_meta( $post_id, self::CHOICE_META, true );
		if ( $choice ) {
			queue_choice( $view['url'], $choice );
			delete_post_meta( $post_id, self::CHOICE_META );
		}
		$reports = self::report( $view['is_attachment'] ? 'related' : 'changed', $view['url'] );
		foreach ( array_filter( $view['former_urls'], __NAMESPACE__ . '\reinstate_url' ) as $url ) {
			$reports += self::report( 'related', $url );
		}
		return $reports + self::archive_reports( $view['archives'] );
	}

	private static function reports_of_former( int $post_id, array $before, ?array $after ): array {
		$reports = self::archive_reports( array_fill_keys( array_keys( array_diff_key( $before['archives'], $after['archives'] ?? [] ) ), 'related' ) );
		if ( $after && $after['texts'] !== $before['texts'] ) {
			self::keep_former_texts( $post_id, array_diff( openings_of( $before['texts'] ), openings_of( $after['texts'] ) ) );
		}
		if ( $after && $after['url'] === $before['url'] ) {
			return $reports;
		}
		// The stored files can still have the post under an earlier URL when it is withdrawn.
		$earlier = Store::get( 'former', "p$post_id" ) ?? [];
		if ( $after ) {
			Store::put( 'former', ["p$post_id" => array_slice( array_unique( array_merge( [$before['url']], $earlier ) ), 0, 10 )] );
			return $reports + self::report( $before['is_attachment'] ? 'related' : 'changed', $before['url'] );
		}
		foreach ( array_filter( array_merge( $earlier, $before['former_urls'] ), [self::class, 'is_vacant'] ) as $url ) {
			$reports += self::withdraw( 'hidden', $url, [], [] );
		}
		$texts = array_merge( $before['texts'], Store::get( 'former', "t$post_id" ) ?? [] );
		return self::withdraw( $before['is_attachment'] ? 'hidden' : 'withdrawn', $before['url'], $texts, $before['media'] ) + $reports;
	}

	/** The stored files can still quote what a post said before an edit when it is withdrawn. */
	private static function keep_former_texts( int $post_id, array $openings ): void {
		if ( $openings ) {
			$texts = array_unique( array_merge( $openings, Store::get( 'former', "t$post_id" ) ?? [] ) );
			Store::put( 'former', ["t$post_id" => array_slice( $texts, 0, self::FORMER_TEXTS )] );
		}
	}

	private static function is_vacant( string $url ): bool {
		$post_id = url_to_postid( $url );
		$view = $post_id ? self::public_view( get_post( $post_id ) ) : null;
		return ! $view || url_key( $view['url'] ) !== url_key( $url );
	}

	private static function withdraw( string $kind, string $url, array $texts, array $media ): array {
		withdraw_url( $url, $texts, $media );
		return self::report( url_key( $url ) === url_key( home_address() ) ? 'changed' : $kind, $url );
	}

	/** A later report on a post's URL replaces an earlier one. */
	private static function report( string $kind, string $url ): array {
		return [url_key( $url ) => compact( 'kind', 'url' )];
	}

	private static function archive_reports( array $archives ): array {
		$reports = [];
		foreach ( $archives as $url => $kind ) {
			$reports[$kind . url_key( $url )] ??= compact( 'kind', 'url' );
		}
		return $reports;
	}

	/** Runs before and after an edit, and so reports both URLs. */
	public static function term_changed( int $term_id ): void {
		$term = pairing() ? get_term( $term_id ) : null;
		$url = isset( $term->taxonomy ) && is_taxonomy_viewable( $term->taxonomy ) ? get_term_link( $term ) : null;
		if ( is_string( $url ) ) {
			queue_reports( self::archive_reports( [$url => $term->count ? 'changed' : 'related'] ) );
		}
	}

	public static function report_everything(): void {
		if ( pairing() ) {
			queue_reports( ['everything' => ['kind' => 'everything']] );
		}
	}

	/** Catches up with what was withdrawn or published again while the plugin was not listening. */
	public static function report_hidden_posts(): void {
		$query = [
			'post_type' => array_diff( array_filter( get_post_types(), 'is_post_type_viewable' ), ['attachment'] ),
			'orderby' => 'modified',
			'numberposts' => 200,
		];
		$reports = [];
		$withdrawn = Store::ids( 'withdrawn' );
		foreach ( $withdrawn ? get_posts( $query + ['has_password' => false] ) : [] as $post ) {
			if ( isset( $withdrawn[url_key( (string) get_permalink( $post ) )] ) ) {
				$reports += self::reports_of_present( $post->ID, self::public_view( $post ) );
			}
		}
		$closed = get_posts( $query + ['post_status' => ['private', 'trash', 'draft', 'pending', 'future']] );
		foreach ( array_merge( $closed, get_posts( $query + ['has_password' => true] ) ) as $post ) {
			$as_published = clone $post;
			$as_published->post_status = 'publish';
			$as_published->post_name = str_replace( '__trashed', '', $post->post_name );
			$url = (string) get_permalink( $as_published );
			// A draft that was never published has no slug, or no date.
			$was_published = '' !== $as_published->post_name && '0000-00-00 00:00:00' !== $post->post_date_gmt;
			if ( $was_published && ! isset( $withdrawn[url_key( $url )] ) && self::is_vacant( $url ) ) {
				$reports += self::withdraw( 'hidden', $url, [$post->post_title, $post->post_excerpt, $post->post_content], media_of( $post ) );
			}
		}
		queue_reports( $reports );
	}

	/**
	 * A post that is deleted while the plugin is inactive leaves no trace, so the public ones are noted first, the newest
	 * first. Only the newest are noted with what an archive may quote of them.
	 */
	public static function note_public_posts( int $deadline ): void {
		Store::clear( 'public' );
		$query = [
			'post_type' => array_diff( array_filter( get_post_types(), 'is_post_type_viewable' ), ['attachment'] ),
			'has_password' => false,
			'orderby' => 'ID',
			'numberposts' => self::NOTED_AT_ONCE,
			'cache_results' => false,
		];
		for ( $offset = 0; time() < $deadline; $offset += self::NOTED_AT_ONCE ) {
			$notes = [];
			foreach ( get_posts( $query + ['offset' => $offset] ) as $post ) {
				$texts = [$post->post_title, $post->post_excerpt, strip_shortcodes( $post->post_content )];
				$quotable = $offset < self::NOTED_WITH_TEXT ? [openings_of( $texts ), media_of( $post )] : [[], []];
				$notes[$post->ID] = array_merge( [(string) get_permalink( $post )], $quotable );
			}
			if ( ! $notes ) {
				return;
			}
			Store::put( 'public', ["n$offset" => $notes] );
		}
	}

	/** Withdraws the noted posts that no longer exist. */
	public static function report_deleted_posts(): void {
		global $wpdb;
		$reports = [];
		foreach ( array_keys( Store::ids( 'public' ) ) as $name ) {
			$notes = Store::get( 'public', $name );
			// Not through get_posts, which would miss the posts of a type whose plugin is still inactive.
			$existing = $wpdb->get_col( "SELECT ID FROM $wpdb->posts WHERE ID IN (" . implode( ',', array_map( 'intval', array_keys( $notes ) ) ) . ')' );
			foreach ( array_diff_key( $notes, array_flip( $existing ) ) as [$url, $texts, $media] ) {
				$reports += self::is_vacant( $url ) ? self::withdraw( 'hidden', $url, $texts, $media ) : [];
			}
		}
		queue_reports( $reports );
		Store::clear( 'public' );
	}
}
