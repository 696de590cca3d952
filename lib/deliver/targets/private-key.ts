import { createPrivateKey, type KeyObject } from "node:crypto";
import ssh2 from "ssh2";
import { AppError } from "../../base/errors";
import type { Secret } from "../method";

/** Fields as SSH writes them, each after its length. */
function fields(...values: (Buffer | string)[]): Buffer {
  return Buffer.concat(values.flatMap((value) => [uint32(Buffer.byteLength(value)), Buffer.from(value)]));
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** ssh2 reads Ed25519 only in OpenSSH's own format (PROTOCOL.key), which Node does not write. */
function openSshEd25519(key: KeyObject): string {
  const { d = "", x = "" } = key.export({ format: "jwk" });
  const [seed, point] = [Buffer.from(d, "base64url"), Buffer.from(x, "base64url")];
  const publicKey = fields("ssh-ed25519", point);
  const checks = Buffer.alloc(8);
  const padding = Buffer.from([1, 2, 3, 4, 5]);
  const privateKey = Buffer.concat([checks, publicKey, fields(Buffer.concat([seed, point]), ""), padding]);
  const parts = [Buffer.from("openssh-key-v1\0"), fields("none", "none", ""), uint32(1), fields(publicKey, privateKey)];
  const label = "OPENSSH PRIVATE KEY";
  return `-----BEGIN ${label}-----\n${Buffer.concat(parts).toString("base64")}\n-----END ${label}-----\n`;
}

/** ssh2 does not read PKCS#8, which OpenSSL and many cloud consoles hand out. */
function fromPkcs8({ privateKey, password }: Secret): string {
  const key = createPrivateKey({ key: privateKey, passphrase: password });
  if (key.asymmetricKeyType === "ed25519") return openSshEd25519(key);
  return key.export({ format: "pem", type: key.asymmetricKeyType === "ec" ? "sec1" : "pkcs1" }).toString();
}

function keyError(message: string, remedy: string): AppError {
  return new AppError("target-login", { message, remedy });
}

function whyUnreadable(text: string, reason: string): AppError {
  if (
    /passphrase|decrypt/i.test(reason) ||
    /^-----BEGIN ENCRYPTED[\s\S]*-----END|^Proc-Type: 4,ENCRYPTED/m.test(text)
  ) {
    return keyError("The passphrase does not open the private key.", "Enter the key's passphrase as the password.");
  }
  if (text.startsWith("PuTTY-User-Key-File")) {
    return keyError(
      "The private key is in a PuTTY format that Mapwright cannot read.",
      "Load it in PuTTYgen, choose Conversions, Export OpenSSH key, and paste that file.",
    );
  }
  return keyError(
    "The private key cannot be read.",
    "Paste the whole private key (RSA, ECDSA or Ed25519), with its BEGIN and END lines.",
  );
}

/** The pasted key in a form that ssh2 reads, given the same passphrase. */
export function usablePrivateKey(secret: Secret): string {
  const text = secret.privateKey.trim();
  try {
    const usable = /^-----BEGIN (ENCRYPTED )?PRIVATE KEY-----/m.test(text) ? fromPkcs8(secret) : text;
    const parsed = ssh2.utils.parseKey(usable, secret.password || undefined);
    if (parsed instanceof Error) throw parsed;
    if (parsed.isPrivateKey()) return usable;
  } catch (error) {
    throw whyUnreadable(text, String(error));
  }
  throw keyError("That is a public key.", "Paste the private key, from the file whose name does not end in .pub.");
}
