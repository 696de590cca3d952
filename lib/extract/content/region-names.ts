import { copyOf } from "../text";

/** A name with one of these words anywhere in it, unless the name tells of a state or a topic. */
function anyWord(words: string): string {
  return `(?!(?:has|no|with|is|category|tag|type)-)(?:\\S*-)?(?:${words})(?:-\\S*)?`;
}

/**
 * What a class or id suggests that an element is. Mostly whole names, so that "has-sidebar" and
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
    |yarpp(?:-related)?|jp-relatedposts|crp-related|you-(?:may|might)-also-like|read-next
    |(?:up|cross)-?sells?|printfooter|mw-editsection|sl-anchor-link|shariff`,
  /** Furniture unless it is code, where highlighters use the same word. */
  comments: `(?:(?:post|user|reader|article|blog|wp-block|wp-block-post)-)?comments?|comment-\\d+|respond|disqus-thread
    |comments?-?(?:area|list|section|wrap|wrapper|container|block|thread|respond|form|body|item|template)
    |commenti|kommentare|commentaires|comentarios
    |(?:(?:product|customer|user|tab|woocommerce)-)?reviews|reviews?-(?:list|form)|tab-review|(?:woocommerce-)?product-rating`,
  /** Furniture at the top level of a page, and a part of a card or table further in. */
  edge: "header|footer|top-?bar|page-footer",
  /** Furniture if it is mostly links: a restaurant's menu is not. */
  menu: `(?:(?:main|top|primary|secondary|site|side|sub|footer|header|mobile)-?)?(?:menu|nav|navbar|navigation)
    |pagination|pager|page-numbers|prev|previous|next|related|toc|share`,
  /** Noise if it is short. */
  counter: `(?:(?:post|page|entry)-)?(?:views|(?:views?|hits?|visit|visitor|likes?|comments?|reviews?|ratings?)-?count(?:er)?)|comments-link
    |time-?ago|last-?(?:updated|modified|mod)`,
  /** What a page sells, though its other names may be "popular" or "subscription". */
  offer: anyWord("plans?|pricing|prices?|tiers?"),
  /** Beside or inside a long text, these are not a part of it. */
  peripheral:
    anyWord(`related|recommend\\w*|authors?|bio|byline|newsletter|subscri\\w+|sign-?up|paywall|share|sharing|tags
    |breadcrumbs?|popular|trending|most-?(?:read|viewed)|cookies?|consent`),
  /** These are not a part of a long text that they stand outside of. Inside it they may mean something else. */
  margin: anyWord(`(?:pre|sub)?footer|sidebar|cta|promo|social|categories|taxonomy|nav|navi|navbar|navigation|pagination
    |dropdown|copyright|comments?|recent|latest|ads?|adv|advert\\w*|banner|modal|popup|off-?canvas|login|search
    |print|ratings?|bookmark|donat\\w+|skip|toolbar|top-?bar|credits?`),
};

export type Hint = keyof typeof HINTS;

const PATTERNS = Object.entries(HINTS).map(
  ([hint, names]) => [hint as Hint, new RegExp(`(?:^|\\s)(?:${names.replace(/\s+/g, "")})(?:$|\\s)`)] as const,
);
const LONGEST = 500;
const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, Hint | false>();

export function hintOf(names: string | undefined): Hint | undefined {
  if (!names || names.length > LONGEST) return undefined;
  let hint = remembered.get(names);
  if (hint === undefined) {
    const plain = names
      .replace(/([a-z])([A-Z])/g, "$1-$2")
      .replace(/_+/g, "-")
      .toLowerCase();
    hint = PATTERNS.find(([, pattern]) => pattern.test(plain))?.[0] ?? false;
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(copyOf(names), hint);
  }
  return hint || undefined;
}
