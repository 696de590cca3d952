import fs from "node:fs";
import { expect, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { addSite, deliverBy, fileSet, makeLive } from "@/e2e/support/versions";
import { dataFolder } from "../base/folders";
import { run as generate } from "../cli/generate";
import { deliverSite } from "../deliver/deliver";

freshDataFolder();

test.each([
  { out: "www", data: "www" },
  { out: "www", data: "www/private/data" },
  { out: "new/www", data: "new/www/data" },
  { out: "alias", data: "www/data" },
  { out: "www/../www/.", data: "alias/data" },
  { out: "alias/new", data: "www/new/data" },
  { out: "www", data: "www/private/outside/data" },
  { out: "linking", data: "elsewhere/data" },
])("generate refuses --out $out with --data $data, and creates nothing", async ({ out, data }) => {
  const root = scratchFolder();
  for (const folder of ["www/private", "elsewhere", "linking"]) fs.mkdirSync(`${root}/${folder}`, { recursive: true });
  fs.symlinkSync(`${root}/www`, `${root}/alias`);
  for (const link of ["www/private/outside", "linking/up"]) fs.symlinkSync(`${root}/elsewhere`, `${root}/${link}`);
  const before = fs.readdirSync(root, { recursive: true });
  await expect(
    generate(["http://127.0.0.1:9/", "--out", `${root}/${out}`, "--data", `${root}/${data}`]),
  ).rejects.toMatchObject({
    problem: { kind: "data-exposed", remedy: expect.stringContaining("move the whole data folder") },
  });
  expect(fs.readdirSync(root, { recursive: true })).toEqual(before);
});

test("a delivery's folder is checked when it is chosen, and again at each delivery", async () => {
  const root = scratchFolder();
  process.env.MAPWRIGHT_DATA = `${root}/www-data`;
  const site = await makeLive((await addSite()).id, fileSet(1));
  await expect(deliverBy(site, { kind: "folder", path: root })).rejects.toThrow("contains Mapwright's data folder");

  fs.mkdirSync(`${root}/www`);
  await deliverBy(site, { kind: "folder", path: `${root}/www` });
  fs.symlinkSync(dataFolder(), `${root}/www/data`);
  await expect(deliverSite(site)).rejects.toThrow("contains Mapwright's data folder");
  expect(fs.readdirSync(`${root}/www`)).toEqual(["data"]);
});
