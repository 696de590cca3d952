import { execFileSync } from "node:child_process";
import path from "node:path";

/** The pages that WordPress makes from its posts: the blog, categories, tags, authors and months, each paged. */
const ARCHIVE = /^(?:(?:category|tag|author)\/[^/]+\/|\d{4}\/(?:\d\d\/)?)?(?:page\/\d+\/)?$/;

function wordpressAt(folder) {
  const start = "$_SERVER['HTTP_HOST'] = '127.0.0.1'; require $argv[1]; wp_set_current_user(1);";
  return (expression) =>
    JSON.parse(
      execFileSync("php", ["-r", `${start} echo json_encode(${expression});`, path.resolve(folder, "wp-load.php")]),
    );
}

function publishedPosts(php) {
  const posts =
    php(`array_map(fn($post) => [$post->ID, get_permalink($post), $post->post_modified_gmt, $post->post_type],
    get_posts(['numberposts' => -1, 'post_type' => ['post', 'page'], 'order' => 'ASC']))`);
  return posts.map(([id, url, modified, type]) => ({
    id,
    url: decodeURI(url),
    modified: Date.parse(`${modified}Z`),
    type,
  }));
}

export async function measureWordpress(trial, folder) {
  const php = wordpressAt(folder);
  const home = php("home_url('/')");
  const all = publishedPosts(php);
  const posts = all.filter(({ type }) => type === "post");
  if (posts.length < 60) throw new Error(`This needs 60 or more published posts, and the site has ${posts.length}.`);
  const urls = all.map(({ url }) => url);
  const misdated = (pages) =>
    pages.filter(({ url, modified }) => trial.dates.get(url) !== modified).map(({ url }) => url);

  await trial.crawl(home);
  console.log(
    `Theme ${php("get_stylesheet()")}: ${trial.dates.size} URLs listed, ${all.length} of them posts and pages`,
  );
  trial.check(
    "not listed",
    urls.filter((url) => !trial.dates.has(url)),
  );
  trial.check(
    "listed, but no post, page or archive",
    [...trial.dates.keys()].filter((url) => !urls.includes(url) && !ARCHIVE.test(url.slice(home.length))),
  );
  trial.check("first date is not the modified time", misdated(all));
  await trial.step("nothing", home, [...trial.dates.keys()]);

  const update = ({ id }, fields = "") => php(`wp_update_post(['ID' => ${id}, ${fields}])`);
  const content = ({ id }) => `get_post(${id})->post_content`;
  const [reworded, retitled, extended, saved, commented, trashed] = [5, 15, 25, 35, 45, 55].map(
    (index) => posts[index],
  );

  update(reworded, `'post_content' => preg_replace('/ [a-z]+ /', ' zebra ', ${content(reworded)}, 1)`);
  await trial.step("one word", home, urls, [reworded.url]);
  update(retitled, "'post_title' => 'A new title'");
  await trial.step("a new title", home, urls, [retitled.url]);
  update(extended, `'post_content' => ${content(extended)} . '<p>One more paragraph.</p>'`);
  await trial.step("an added paragraph", home, urls, [extended.url]);
  const editedIds = [reworded.id, retitled.id, extended.id];
  trial.check(
    "new date is not the modified time",
    misdated(publishedPosts(php).filter(({ id }) => editedIds.includes(id))),
  );

  update(saved);
  await trial.step("a save without change", home, urls);
  php(
    `wp_insert_comment(['comment_post_ID' => ${commented.id}, 'comment_author' => 'Reader', 'comment_content' => 'Lovely.'])`,
  );
  await trial.step("a comment", home, urls);
  php(
    "wp_insert_post(['post_title' => 'A new post', 'post_content' => '<p>Fresh words.</p>', 'post_status' => 'publish'])",
  );
  await trial.step("a new post", home, urls);
  php(`wp_trash_post(${trashed.id})`);
  await trial.step("a trashed neighbour", home, urls);
  trial.check(
    "not listed at the end",
    publishedPosts(php)
      .map(({ url }) => url)
      .filter((url) => !trial.dates.has(url)),
  );
  trial.check("trashed, but listed", trial.dates.has(trashed.url) ? [trashed.url] : []);
}
