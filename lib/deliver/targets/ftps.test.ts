import fs from "node:fs";
import { Client } from "basic-ftp";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { describeWith } from "@/e2e/support/servers/program";
import { PASSWORD, proftpd } from "@/e2e/support/servers/storage";
import { failure, siteOnOwnServer } from "@/e2e/support/uploaded-site";
import { fileSet, makeLive } from "@/e2e/support/versions";
import { SECOND } from "../../base/clock";
import { MIB } from "../../base/limits";
import { deliverSite, testConnection } from "../deliver";

freshDataFolder();
afterEach(() => void vi.useRealTimers());

const setUp = (config, secret?) => siteOnOwnServer(proftpd, { config }, secret);

describeWith("FTPS to ProFTPD as hosts configure it", proftpd, () => {
  test("an upload that takes ten minutes over a slow link goes through", async () => {
    const { site, folder } = await setUp("TransferRate STOR 8000");
    const text = "http://127.0.0.1/a-page\n".repeat(MIB);
    await makeLive(site.id, { "sitemap.txt": text });
    // basic-ftp watches a transfer with setInterval, whose clock here moves a second for each 40 kB that arrives.
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const sizeOf = (name) => fs.statSync(`${folder.path}/${name}`, { throwIfNoEntry: false })?.size ?? 0;
    let [counted, problem] = [0, undefined];
    void failure(deliverSite(site)).then((outcome) => (problem = outcome));
    while (!problem) {
      const arrived = Math.max(counted, ...fs.readdirSync(folder.path).map(sizeOf));
      const step = Math.min(arrived - counted, 400_000);
      counted += step;
      vi.advanceTimersByTime((step / 40_000) * SECOND);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    expect(problem).toEqual({ kind: "none" });
    expect(sizeOf("sitemap.txt")).toBe(text.length);
  });

  test("a server behind NAT, which names another address and has no EPSV, takes the files", async () => {
    const { site, folder } = await setUp("MasqueradeAddress 192.0.2.1\n<Limit EPSV>\nDenyAll\n</Limit>");
    await deliverSite(await makeLive(site.id, fileSet(1)));
    expect(await folder.files()).toMatchObject(fileSet(1));
  });

  test("a server with no passive mode is refused for good, in its own words", async () => {
    const { site } = await setUp("<Limit EPSV PASV>\nDenyAll\n</Limit>");
    const { kind, retry, message } = await failure(testConnection(site));
    expect([kind, retry, message]).toEqual(["target-refused", undefined, expect.stringMatching(/passive.*501 PASV/)]);
  });

  test.each(["MaxClients", "MaxClientsPerHost", "MaxClientsPerUser", "MaxConnectionsPerHost"])(
    "%s being reached is worth waiting for, and the password is not blamed",
    async (limit) => {
      const { site, server } = await setUp(`${limit} 1`);
      const other = new Client();
      onTestFinished(() => other.close());
      const login = {
        ...server.method(),
        password: PASSWORD,
        secure: true,
        secureOptions: { rejectUnauthorized: false },
      };
      await vi.waitFor(() => other.access(login), { timeout: 10_000 });
      expect(await failure(testConnection(site))).toMatchObject({
        kind: "target-busy",
        retry: true,
        message: expect.stringContaining("530 Sorry, the maximum number"),
      });
    },
  );

  test("a refusal shows the server's words, without the password", async () => {
    const { site } = await setUp('AccessDenyMsg "Too many failed logins with hunter2-secret"', {
      password: "hunter2-secret",
    });
    const { kind, retry, message } = await failure(testConnection(site));
    expect([kind, retry, message]).toEqual([
      "target-login",
      undefined,
      expect.stringContaining("Too many failed logins"),
    ]);
    expect(message).not.toContain("hunter2");
  });
});
