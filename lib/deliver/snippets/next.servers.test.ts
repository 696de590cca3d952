import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { expectForwarding, forwardedSite, THEIRS } from "@/e2e/support/forwarded-site";
import { freePort, ownedFolder, startServer } from "@/e2e/support/servers/program";

freshDataFolder();

test("the snippet serves the files in a built Next.js app with a basePath", { timeout: 600_000 }, async () => {
  const port = await freePort();
  const scene = await forwardedSite(`http://127.0.0.1:${port}`, { folder: "/docs/" });
  const folder = ownedFolder();
  const files = {
    "package.json": "{}",
    "next.config.mjs": 'export default { basePath: "/docs", experimental: { cpus: 1 } };',
    "app/[[...path]]/route.js": 'export const GET = () => new Response("the site");',
    "proxy.js": scene.snippet("Next.js").parts[0].code,
  };
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  fs.symlinkSync(path.resolve("node_modules"), path.join(folder, "node_modules"));
  const next = path.resolve("node_modules/next/dist/bin/next");
  const env = { PATH: process.env.PATH, HOME: folder, NEXT_TELEMETRY_DISABLED: "1" };
  // Turbopack follows no link out of the app's folder.
  await promisify(execFile)(process.execPath, [next, "build", "--webpack"], { cwd: folder, env });
  const args = [next, "start", "-H", "127.0.0.1", "-p", String(port)];
  onTestFinished(await startServer(process.execPath, args, { folder, port, env, user: {} }));

  await expectForwarding(
    fetch,
    scene,
    THEIRS.filter((name) => !name.startsWith("../")),
  );
  scene.mapwright.stop();
  expect(await scene.text("sitemap.xml")).toMatch(/first$/);
});
