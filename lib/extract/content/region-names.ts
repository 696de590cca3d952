import { LRUCache } from "lru-cache";
import { copyOf } from "../text";

/**
 * What a class or id suggests that an element is. Whole names only, so that "has-sidebar" and
 * "category-comments" suggest nothing.
 */
const HINTS = {
  /** Real content, whatever its tag. */
  content: `(?:entry|post|article|content|product|hero)-(?:header|footer)|footnotes?(?:-list)?|admonition|callout|note|tip
    |warning|topic|pullquote|infobox`,
  /** Around the content, wherever it stands. */
  furniture: `(?:site|global)-(?:header|footer|nav|navigation|branding|info)|masthead|colophon|skip-link
    |(?:(?:left|right|site|main|primary|secondary|blog|page)-|sphinx)?side-?bar(?:-(?:left|right|primary|secondary|\\d+))?
    |widget-area|breadcrumbs?|cookies?-(?:banner|notice|consent|bar|popup)|adsbygoogle|advertisement|ad-(?:slot|banner)
    |sharedaddy|(?:social-)?shar(?:e|ing)-(?:buttons|links|icons)|social-shar(?:e|ing)
    |(?:post|posts|article|entry)-(?:nav|navigation|pager)|(?:wp-block-)?post-navigation-link|nav-(?:links|previous|next)
    |prev(?:ious)?-?next(?:-\\w+)?|(?:prev|previous|next)-(?:post|article|entry)|adjacent-posts?
    |(?:related|similar|recommended)-?(?:posts?|articles?|stories|products|content|links|items|entries|news|pages)(?:-\\w+)?
    |yarpp(?:-related)?|jp-relatedposts|crp-related|you-(?:may|might)-also-like|read-next`,
  /** Furniture unless it is code, where highlighters use the same word. */
  comments: `(?:(?:post|user|reader|article|blog|wp-block|wp-block-post)-)?comments?|comment-\\d+|respond|disqus-thread
    |comments?-?(?:area|list|section|wrap|wrapper|container|block|thread|respond|form|body|item|template)
    |commenti|kommentare|commentaires|comentarios`,
  /** Furniture at the top level of a page, and a part of a card or table further in. */
  edge: "header|footer|top-?bar|page-footer",
  /** Furniture if it is mostly links: a restaurant's menu is not. */
  menu: `(?:(?:main|top|primary|secondary|site|side|sub|footer|header|mobile)-?)?(?:menu|nav|navbar|navigation)
    |pagination|pager|page-numbers|prev|previous|next|related|toc|share`,
  /** Noise if it is short. */
  counter: `(?:(?:post|page|entry)-)?(?:views|(?:views?|hits?|visit|visitor|likes?|comments?)-?count(?:er)?)|comments-link
    |time-?ago|last-?(?:updated|modified|mod)`,
};

export type Hint = keyof typeof HINTS;

const PATTERNS = Object.entries(HINTS).map(
  ([hint, names]) => [hint as Hint, new RegExp(`(?:^|\\s)(?:${names.replace(/\s+/g, "")})(?:$|\\s)`)] as const,
);
const LONGEST = 500;
const remembered = new LRUCache<string, Hint | false>({ max: 5000 });

export function hintOf(names: string | undefined): Hint | undefined {
  if (!names || names.length > LONGEST) return undefined;
  let hint = remembered.get(names);
  if (hint === undefined) {
    const plain = names
      .replace(/([a-z])([A-Z])/g, "$1-$2")
      .replace(/_+/g, "-")
      .toLowerCase();
    hint = PATTERNS.find(([, pattern]) => pattern.test(plain))?.[0] ?? false;
    remembered.set(copyOf(names), hint);
  }
  return hint || undefined;
}
