import fs from "node:fs";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startCutter } from "@/e2e/support/servers/cutter";
import { describeWith, freePort } from "@/e2e/support/servers/program";
import { PASSWORD, proftpd, seaweedfs, sshd } from "@/e2e/support/servers/storage";
import { failure } from "@/e2e/support/uploaded-site";
import { ADMINISTRATOR, addSite, deliverBy, fileSet, makeLive } from "@/e2e/support/versions";
import { dataFolder } from "../../base/folders";
import { requestDeletion } from "../../sites/delete";
import { findReplacedFile, replacedFiles } from "../../store/deliver/replaced-files";
import { agreeToReplace, forgetHostKey } from "../choose";
import { deliverSite, testConnection } from "../deliver";
import { getDelivery, updateDelivery } from "../delivery";
import { deliveryState } from "../state";

freshDataFolder();

function serverSuite(title, program, ownTests) {
  describeWith(title, program, () => {
    let server: Awaited<ReturnType<typeof program.start>>;
    beforeAll(async () => {
      server = await program.start();
      return server.stop;
    });

    async function setUp({ port = undefined, access = {}, ...method } = {}) {
      const folder = await server.newFolder();
      const chosen = { ...server.method(port), path: folder.path, ...method };
      const site = await deliverBy(await addSite(), chosen, { secret: { password: PASSWORD }, ...access });
      const files = async () => {
        const { ".mapwright-files": _record, ...rest } = await folder.files();
        return rest;
      };
      return { site, folder, files, server };
    }

    test("uploads only what changed, index last, and removes only its own files when the set shrinks", async () => {
      const { site, folder, files } = await setUp();
      await folder.put("index.html", "the site's own");
      await testConnection(site);
      const large = { "sitemap-2.txt": "http://127.0.0.1/more\n", ...fileSet(3) };
      await makeLive(site.id, large);
      expect((await deliverSite(site)).written.at(-1)).toBe("sitemap.xml");
      expect(await files()).toEqual({ ...large, "index.html": "the site's own" });
      expect(await deliverSite(site)).toEqual({ written: [], removed: [] });

      await makeLive(site.id, fileSet(1));
      const { written, removed } = await deliverSite(site);
      expect(written).toEqual(["sitemap.xml"]);
      expect(removed.sort()).toEqual(["sitemap-2.txt", "sitemap-pages-2.xml", "sitemap-pages-3.xml"]);
      expect(await files()).toEqual({ ...fileSet(1), "index.html": "the site's own" });
    });

    test("replaces somebody else's file only once that is agreed, and keeps a copy", async () => {
      const { site, folder, files } = await setUp();
      await folder.put("rss.xml", "<rss>mine</rss>");
      await makeLive(site.id, fileSet(1));
      expect(await failure(deliverSite(site))).toMatchObject({
        kind: "foreign-file",
        message: expect.stringContaining("rss.xml"),
      });
      expect(await folder.files()).toEqual({ "rss.xml": "<rss>mine</rss>" });

      await agreeToReplace(site, ["rss.xml"], ADMINISTRATOR);
      await deliverSite(site);
      expect(await files()).toEqual(fileSet(1));
      const [copy] = await replacedFiles(site.id);
      expect(copy).toMatchObject({ name: "rss.xml", bytes: 15 });
      expect(Buffer.from((await findReplacedFile(site.id, copy.id)).body).toString()).toBe("<rss>mine</rss>");

      await folder.put("rss.xml", "<rss>mine again</rss>");
      expect((await failure(deliverSite(site))).kind).toBe("foreign-file");
    });

    test("a second site is refused by name, however the folder is spelt, and removes nothing", async () => {
      const { site, folder } = await setUp();
      await deliverSite(await makeLive(site.id, { [`${site.indexNowKey}.txt`]: site.indexNowKey, ...fileSet(2) }));
      const before = await folder.files();
      const relay = await startCutter(server.port);
      const method = { ...server.method(relay.port), path: `${folder.path}/` };
      const second = await deliverBy(await addSite("http://127.0.0.1:8/"), method, { secret: { password: PASSWORD } });
      const problem = await failure(deliverSite(await makeLive(second.id, fileSet(1, "second"))));
      expect(problem.message).toContain(`written for another site (${site.url})`);
      expect(await folder.files()).toEqual(before);
    });

    test.each([1, 20_000])("an abort ends a delivery whose server fell silent after %i bytes", async (stallAt) => {
      const relay = await startCutter(server.port);
      const { site, files } = await setUp({ port: relay.port });
      const contents = fileSet(2, "first", 40_000);
      await makeLive(site.id, contents);
      const controller = new AbortController();
      // FTPS sends its files past the relay, so its control connection never carries that much.
      Object.assign(relay, { limit: server.certificate ? Math.min(stallAt, 2500) : stallAt });
      relay.atLimit = () => controller.abort(new Error("Stopped."));
      await expect(deliverSite(site, { signal: controller.signal })).rejects.toThrow("Stopped.");
      await vi.waitFor(() => expect(relay.clients).toBe(0), { timeout: 10_000 });
      expect(await files()).not.toHaveProperty(["sitemap.xml"]);
      expect(deliveryState(site).problem).toBeNull();

      relay.limit = Infinity;
      await deliverSite(site);
      expect(await files()).toEqual(contents);
    });

    test("a delivery under way writes nothing more once its site is deleted", async () => {
      const relay = await startCutter(server.port);
      const { site, files } = await setUp({ port: relay.port });
      await makeLive(site.id, fileSet(3));
      const delivery = failure(deliverSite(site));
      await vi.waitFor(() => expect(relay.sent).toBeGreaterThan(0), { interval: 1 });
      await requestDeletion(site, ADMINISTRATOR);
      expect((await delivery).kind).toBe("no-such-site");
      expect(await files()).not.toHaveProperty(["sitemap.xml"]);
    });

    test("a wrong password is named, and is not tried again", async () => {
      const { site, folder } = await setUp({ access: { secret: { password: "wrong" } } });
      await makeLive(site.id, fileSet(1));
      expect((await failure(testConnection(site))).kind).toBe("target-login");
      const problem = await failure(deliverSite(site));
      expect([problem.kind, problem.retry]).toEqual(["target-login", undefined]);
      expect(deliveryState(site).problem).toMatchObject({ cause: problem.kind, message: problem.message });
      expect(await folder.files()).toEqual({});
    });

    test("a closed port is named, and a private address needs the tick", async () => {
      expect((await failure(testConnection((await setUp({ port: await freePort() })).site))).kind).toBe("refused");
      const { site } = await setUp({ access: { allowPrivate: false } });
      expect((await failure(testConnection(site))).kind).toBe("private-address");
    });

    test("a connection cut at any point leaves a usable set, and the next delivery finishes the job", async () => {
      const cutter = await startCutter(server.port);
      const { site, files } = await setUp({ port: cutter.port });
      const [before, after] = [fileSet(2, "first", 40_000), fileSet(3, "second", 40_000)];
      async function deliverAfterBefore(limit) {
        await makeLive(site.id, before);
        await deliverSite(site);
        await makeLive(site.id, after);
        Object.assign(cutter, { sent: 0, limit });
        const problem = await failure(deliverSite(site));
        cutter.limit = Infinity;
        return problem;
      }
      await deliverAfterBefore(Infinity);
      const whole = cutter.sent;

      for (const share of [0.3, 0.5, 0.8, 0.96]) {
        expect(await deliverAfterBefore(whole * share)).toMatchObject({ retry: true });
        const left = await files();
        for (const name of Object.keys(before)) expect([before[name], after[name]]).toContain(left[name]);
        for (const child of left["sitemap.xml"].match(/sitemap-pages-\d\.xml/g)) {
          expect([before[child] ?? after[child], after[child]]).toContain(left[child]);
        }
        await deliverSite(site);
        expect(await files()).toEqual(after);
        expect(deliveryState(site).problem).toBeNull();
      }
    });

    ownTests(setUp);
  });
}

function folderTests(setUp) {
  test("a missing folder and a read-only one are told apart", async () => {
    expect((await failure(testConnection((await setUp({ path: "/no/such/folder" })).site))).kind).toBe("target-path");
    const { site, folder } = await setUp();
    fs.chmodSync(folder.path, 0o555);
    expect((await failure(testConnection(site))).kind).toBe("target-permission");
  });

  test("a folder on this machine that holds the data folder is refused", async () => {
    const { site, folder } = await setUp();
    await makeLive(site.id, fileSet(1));
    fs.symlinkSync(dataFolder(), `${folder.path}/data`);
    process.env.MAPWRIGHT_DATA = `${folder.path}/data`;
    expect((await failure(testConnection(site))).kind).toBe("data-exposed");
    expect((await failure(deliverSite(site))).kind).toBe("data-exposed");
    expect(fs.readdirSync(folder.path)).toEqual(["data"]);
  });

  test("the web server can read the files, whatever the login's umask", async () => {
    const { site, folder } = await setUp();
    await deliverSite(await makeLive(site.id, fileSet(1)));
    expect(fs.statSync(`${folder.path}/sitemap.xml`).mode & 0o777).toBe(0o644);
  });
}

serverSuite("SFTP to OpenSSH", sshd, (setUp) => {
  folderTests(setUp);

  test("logs in with a key and its passphrase", async () => {
    const { site, server, folder } = await setUp();
    const method = { ...server.method(), path: folder.path };
    await expect(testConnection(await deliverBy(site, method, { secret: server.key }))).resolves.toContain(folder.path);
  });

  test("pins the host key at first use, and refuses another until it is forgotten", async () => {
    const { site, server } = await setUp();
    await testConnection(site);
    expect(getDelivery(site).hostKey).toBe(server.hostKeys.ed25519);
    await updateDelivery(site.id, () => ({ hostKey: "SHA256:the key of the server that used to be there" }));
    expect((await failure(testConnection(site))).kind).toBe("host-key-changed");
    await forgetHostKey(site, ADMINISTRATOR);
    await testConnection(site);
    expect(getDelivery(site).hostKey).toBe(server.hostKeys.ed25519);
  });
});

serverSuite("FTPS to ProFTPD", proftpd, (setUp) => {
  folderTests(setUp);

  test.each(["", `${"AB:".repeat(31)}AB`])(
    "refuses a self-made certificate, given the fingerprint “%s”",
    async (certificate) => {
      const { site, server } = await setUp({ certificate });
      const problem = await failure(testConnection(site));
      expect(problem.kind).toBe("bad-certificate");
      expect(problem.message).toContain(server.certificate);
    },
  );

  test("speaks implicit TLS, and says so when the server does not", async () => {
    expect((await failure(testConnection((await setUp({ implicitTls: true })).site))).kind).toBe("target-no-tls");
    const implicit = await proftpd.start({ implicitTls: true });
    onTestFinished(implicit.stop);
    const { site } = await setUp({ ...implicit.method(), path: (await implicit.newFolder()).path });
    expect((await deliverSite(await makeLive(site.id, fileSet(1)))).written).toHaveLength(4);
  });
});

serverSuite("S3 to SeaweedFS", seaweedfs, (setUp) => {
  test("gives each file its content type", async () => {
    const { site, folder } = await setUp();
    await deliverSite(await makeLive(site.id, fileSet(1)));
    const typeOf = async (name) => (await folder.get(name)).headers.get("content-type");
    expect(await typeOf("sitemap.xml")).toBe("application/xml; charset=utf-8");
    expect(await typeOf("rss.xml")).toBe("application/rss+xml; charset=utf-8");
    expect(await typeOf("sitemap.txt")).toBe("text/plain; charset=utf-8");
  });

  test("a missing bucket and a read-only key are told apart", async () => {
    expect((await failure(testConnection((await setUp({ bucket: "no-such" })).site))).kind).toBe("target-path");
    expect((await failure(testConnection((await setUp({ user: "reader" })).site))).kind).toBe("target-permission");
  });

  test("a bucket whose name merely starts the storage's host goes in the path", async () => {
    const { site, server } = await setUp({ bucket: "127" });
    expect((await failure(testConnection(site))).message).toContain("There is no bucket “127”");
    await server.addBucket("127");
    expect((await deliverSite(await makeLive(site.id, fileSet(1)))).written).toHaveLength(4);
  });

  test("finds its files in a folder of more than 1,000", async () => {
    const { site, folder } = await setUp();
    for (let batch = 0; batch < 21; batch++) {
      await Promise.all(Array.from({ length: 50 }, (_, at) => folder.put(`a-${batch}-${at}.html`, "x")));
    }
    await deliverSite(await makeLive(site.id, fileSet(1)));
    expect(await deliverSite(site)).toEqual({ written: [], removed: [] });
  });
});
