import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { FOLDER, forwardedSite, OURS, THEIRS } from "@/e2e/support/forwarded-site";
import { storedSite } from "@/e2e/support/listed-pages";
import { describeWith, findProgram } from "@/e2e/support/servers/program";
import { updateSettings } from "../../sites/site";
import { forwardingOf } from "./forwarding";
import { wordPressPluginZip } from "./wordpress";

freshDataFolder();

test("the names that are passed on cover whatever a site publishes", async () => {
  const stored = await storedSite({
    "/": {},
    "/blog/a": { date: Date.UTC(2024, 0, 1), media: { images: [{ url: "https://example.test/a.jpg" }] } },
  });
  const blog = { name: "blog", patterns: ["/blog/*"] };
  const stems = { index: "map", pages: "p", images: "pictures", text: "urls", html: "contents", rss: "feed" };
  const settings = { stems, gzip: true, indexNowKeyFile: true, sections: [blog], extraFeeds: [blog] };
  const forwarding = forwardingOf(await updateSettings(stored.id, { files: settings }));
  const ours = new RegExp(`^(${forwarding.names})$`);
  const globs = new RegExp(`^(${forwarding.globs.join("|").replaceAll("*", ".*")})$`);
  const names = (await stored.publish()).files.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["p-blog-1.xml.gz", "pictures-1.xml.gz", "feed-blog.xml"]));
  expect(names.filter((name) => !ours.test(name) || !globs.test(name))).toEqual([]);
});

describeWith("the WordPress plugin", { found: findProgram("php"), install: "apt-get install php-cli" }, () => {
  test("is one PHP file, which picks out only our files", async () => {
    const { site } = await forwardedSite("http://127.0.0.1:9");
    const files = unzipSync(wordPressPluginZip(site));
    expect(Object.keys(files)).toEqual(["mapwright/mapwright.php"]);
    const plugin = `${scratchFolder()}/mapwright.php`;
    fs.writeFileSync(plugin, strFromU8(files["mapwright/mapwright.php"]));
    const script = `define('ABSPATH', '/'); function add_action() {} function add_filter() {} function register_deactivation_hook() {}
      require $argv[1];
      foreach (array_slice($argv, 2) as $path) echo preg_match(Mapwright\\OURS, rawurldecode($path));
      echo Mapwright\\name_sitemap("User-agent: *\\n", true);`;
    const paths = [...OURS, ...THEIRS].map((name) => FOLDER + name);
    expect(execFileSync("php", ["-r", script, plugin, ...paths], { encoding: "utf8" })).toBe(
      `111111000000User-agent: *\n\nSitemap: ${site.url}sitemap.xml\n`,
    );
  });
});
