import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { describeWith } from "@/e2e/support/servers/program";
import { sshd } from "@/e2e/support/servers/storage";
import { failure, siteOnOwnServer } from "@/e2e/support/uploaded-site";
import { deliverBy } from "@/e2e/support/versions";
import { testConnection } from "../deliver";
import { getDelivery, updateDelivery } from "../delivery";

freshDataFolder();

/** The line for authorized_keys. This ssh-keygen imports no Ed25519 key, whose line is its type and its 32 bytes. */
function authorizedLine(publicKey) {
  if (publicKey.asymmetricKeyType !== "ed25519") {
    const pem = publicKey.export({ type: "spki", format: "pem" });
    return execFileSync("sh", ["-c", 'printf %s "$0" | ssh-keygen -i -m PKCS8 -f /dev/stdin', pem], {
      encoding: "utf8",
    });
  }
  const bytes = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url");
  return `ssh-ed25519 ${Buffer.concat([Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20"), bytes]).toString("base64")}\n`;
}

describeWith("SFTP to OpenSSH as hosts configure it", sshd, () => {
  test("logs in with a PKCS#8 key of each type, with or without a passphrase", async () => {
    const pairs = [
      generateKeyPairSync("rsa", { modulusLength: 2048 }),
      generateKeyPairSync("ec", { namedCurve: "P-256" }),
      generateKeyPairSync("ed25519"),
    ];
    const { site, method } = await siteOnOwnServer(sshd, {
      authorized: pairs.map((pair) => authorizedLine(pair.publicKey)),
    });
    for (const { privateKey: key } of pairs) {
      for (const password of ["", "open sesame"]) {
        const locked = password && { cipher: "aes-256-cbc", passphrase: password };
        const privateKey = key.export({ type: "pkcs8", format: "pem", ...locked });
        const problem = await failure(
          testConnection(await deliverBy(site, method, { secret: { privateKey, password } })),
        );
        expect.soft(problem, `${key.asymmetricKeyType} “${password}”`).toEqual({ kind: "none" });
      }
    }
  });

  test("a key that cannot be used says why, and what to do", async () => {
    const { site, method, server } = await siteOnOwnServer(sshd);
    const { publicKey, privateKey: key } = generateKeyPairSync("ed25519");
    const locked = key.export({ type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase: "right" });
    for (const [privateKey, words] of [
      [
        "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nComment: key\nPublic-Lines: 2\n",
        /PuTTYgen.*Export OpenSSH key/,
      ],
      [authorizedLine(publicKey), /a public key/],
      [locked, /passphrase does not open/],
      [server.key.privateKey, /passphrase does not open/],
      [server.key.privateKey.slice(0, 200), /whole private key/],
    ]) {
      await deliverBy(site, method, { secret: { privateKey, password: "wrong" } });
      const { kind, message, remedy } = await failure(testConnection(site));
      expect.soft([kind, `${message} ${remedy}`]).toEqual(["target-login", expect.stringMatching(words)]);
    }
  });

  test("a pinned key is still found once the server has added keys of other types, and no other key will do", async () => {
    const { site, server } = await siteOnOwnServer(sshd, { hostKeyTypes: ["rsa", "ecdsa", "ed25519"] });
    for (const hostKey of Object.values(server.hostKeys)) {
      await updateDelivery(site.id, () => ({ hostKey }));
      expect(await failure(testConnection(site))).toEqual({ kind: "none" });
      expect(getDelivery(site).hostKey).toBe(hostKey);
    }
    await updateDelivery(site.id, () => ({ hostKey: "SHA256:another" }));
    expect(await failure(testConnection(site))).toMatchObject({
      kind: "host-key-changed",
      message: expect.stringContaining(server.hostKeys.ed25519),
    });
  });

  test.each([
    ["only SHA-1 key exchange", { config: "KexAlgorithms diffie-hellman-group14-sha1" }, /no matching key exchange/],
    ["only old ciphers", { config: "Ciphers 3des-cbc" }, /no matching C->S cipher/],
    ["no SFTP", { subsystem: "" }, /Unable to start subsystem/],
    ["an account that may run nothing", { config: "ForceCommand /bin/false" }, /SFTP session/],
    ["no second try at logging in", { config: "MaxAuthTries 1" }, /Too many authentication failures/],
  ])("a server with %s is refused for good, with the reason", async (_, options, words) => {
    const { site } = await siteOnOwnServer(
      sshd,
      options,
      options.config?.startsWith("MaxAuth") ? { password: "wrong" } : undefined,
    );
    const { retry, message } = await failure(testConnection(site));
    expect([retry, message]).toEqual([undefined, expect.stringMatching(words)]);
  });
});
