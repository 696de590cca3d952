import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { ADMINISTRATOR, addSite, deliverBy, fileSet, makeLive } from "@/e2e/support/versions";
import { dataFolder } from "../base/folders";
import { sql } from "../store/database/sql";
import { agreeToReplace, chooseTestedDelivery, testChoice } from "./choose";
import { deliverSite } from "./deliver";
import { getDelivery, updateDelivery } from "./delivery";
import { leftovers } from "./leftovers";
import { deliveryMethod } from "./method";
import { deliveryState } from "./state";
import { liveZip } from "./zip";

freshDataFolder();

const sftp = { kind: "sftp", host: "127.0.0.1", user: "editor" };

test("two deliveries never overlap, and a stale one delivers what is live by then", async () => {
  const path = scratchFolder();
  const stale = await makeLive((await deliverBy(await addSite(), { kind: "folder", path })).id, fileSet(1));
  await makeLive(stale.id, fileSet(2, "second"));
  const results = await Promise.all([deliverSite(stale), deliverSite(stale)]);
  expect(results.map(({ written }) => written.length).sort()).toEqual([0, 5]);
  expect(fs.readFileSync(`${path}/sitemap.xml`, "utf8")).toBe(fileSet(2, "second")["sitemap.xml"]);
  expect((await leftovers(await addSite())).join("\n")).toMatch(
    /Sitemap: http.*sitemap\.xml[\s\S]*sitemap-pages-2\.xml/,
  );
});

test("the site's own feed comes back when Mapwright's is turned off, and is then the site's again", async () => {
  const path = scratchFolder();
  fs.writeFileSync(`${path}/rss.xml`, "<rss>mine</rss>");
  const site = await makeLive((await deliverBy(await addSite(), { kind: "folder", path })).id, fileSet(1));
  await expect(deliverSite(site)).rejects.toThrow("foreign-file");
  await agreeToReplace(site, ["rss.xml"], ADMINISTRATOR);
  await deliverSite(site);
  const { "rss.xml": _, ...withoutFeed } = fileSet(1);
  for (const _time of [1, 2]) {
    await deliverSite(await makeLive(site.id, withoutFeed));
    expect(fs.readFileSync(`${path}/rss.xml`, "utf8")).toBe("<rss>mine</rss>");
  }
  await expect(deliverSite(await makeLive(site.id, fileSet(1)))).rejects.toThrow("foreign-file");
});

test("a mistyped folder is not created, and the failure shows until a delivery works", async () => {
  const path = `${scratchFolder()}/www`;
  const site = await makeLive((await deliverBy(await addSite(), { kind: "folder", path })).id, fileSet(1));
  await expect(deliverSite(site)).rejects.toThrow("There is no folder");
  expect(deliveryState(site)).toMatchObject({ status: "failed", next: "Check the path." });
  fs.mkdirSync(path);
  await deliverSite(site);
  expect(deliveryState(site)).toMatchObject({ status: "unchecked", problem: null });
});

test("the data folder, and a folder that another site has, are refused", async () => {
  const [site, other, path] = [await addSite(), await addSite("http://127.0.0.1:8/"), scratchFolder()];
  await expect(deliverBy(site, { kind: "folder", path: dataFolder("files") })).rejects.toThrow("data folder");
  await deliverBy(other, { kind: "folder", path });
  await expect(deliverBy(site, { kind: "folder", path: `${path}/` })).rejects.toThrow("Another site's files");
});

test("a password and a pinned key stay with their host and port, and the password is stored encrypted", async () => {
  const site = await deliverBy(await addSite(), sftp, { secret: { password: "hunter2" } });
  await updateDelivery(site.id, () => ({ hostKey: "SHA256:pinned" }));
  const { secret } = getDelivery(site);
  await deliverBy(site, { ...sftp, path: "www" });
  expect(getDelivery(site)).toMatchObject({ secret, hostKey: "SHA256:pinned" });
  expect(JSON.stringify(sql("SELECT * FROM Delivery, Activity").all())).not.toContain("hunter2");

  for (const moved of [{ port: 2222 }, { host: "127.0.0.2" }, { kind: "ftps", port: 22 }]) {
    await expect(deliverBy(site, { ...sftp, ...moved })).rejects.toThrow("Enter the password");
  }
  await deliverBy(site, { ...sftp, port: 2222 }, { secret: { password: "other" }, allowPrivate: undefined });
  expect(getDelivery(site)).toMatchObject({ hostKey: null, allowPrivate: false });
  await deliverBy(site, { kind: "zip" });
  expect(getDelivery(site).secret).toBeNull();
});

test.each([
  [
    { ...sftp, host: " SFTP://Example.COM/ ", port: "" },
    { host: "example.com", port: 22 },
  ],
  [
    { ...sftp, host: "::1", port: "2222" },
    { host: "[::1]", port: 2222 },
  ],
  [{ kind: "zip", baseUrl: "cdn.example.com/maps" }, { baseUrl: "https://cdn.example.com/maps/" }],
  [{ kind: "s3", endpoint: "s3.example.com", bucket: "b", user: "k", path: "/a//b/" }, { path: "a/b" }],
])("reads %j as people type it", (typed, read) => {
  expect(deliveryMethod.parse(typed)).toMatchObject(read);
});

test.each([
  { ...sftp, host: "editor@example.com" },
  { ...sftp, host: "example.com:22" },
  { ...sftp, port: "ssh" },
  { ...sftp, kind: "ftps", path: "www\r\nDELE index.php" },
  { kind: "folder", path: "www" },
  { kind: "zip", baseUrl: "ftp://example.com/" },
  { kind: "own", url: "" },
])("refuses %j", (typed) => {
  expect(deliveryMethod.safeParse(typed).success).toBe(false);
});

test("the ZIP holds the live files exactly", async () => {
  const site = await addSite();
  expect(() => liveZip(site)).toThrow("Nothing is published");
  const contents = fileSet(2, "é", 600_000);
  const { body } = liveZip(await makeLive(site.id, contents));
  const entries = Object.entries(unzipSync(new Uint8Array(await new Response(body).arrayBuffer())));
  expect(Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]))).toEqual(contents);
});

test("a test tries the typed settings, and settings that fail it leave the working delivery as it was", async () => {
  const [working, other] = [scratchFolder(), scratchFolder()];
  const site = await makeLive((await deliverBy(await addSite(), { kind: "folder", path: working })).id, fileSet(1));
  await deliverSite(site);
  const before = getDelivery(site);
  const folder = (path) => ({ method: deliveryMethod.parse({ kind: "folder", path }) });
  expect(await testChoice(site, folder(other))).toContain(other);
  await expect(testChoice(site, folder(`${other}/typo`))).rejects.toThrow("There is no folder");
  await expect(chooseTestedDelivery(site, folder(`${other}/typo`), ADMINISTRATOR)).rejects.toThrow(
    "There is no folder",
  );
  expect([getDelivery(site), deliveryState(site).problem, fs.readdirSync(other)]).toEqual([before, null, []]);
  await chooseTestedDelivery(site, folder(other), ADMINISTRATOR);
  expect(getDelivery(site).method.path).toBe(other);
});
