import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { ownedFolder } from "./program";

/** A self-made certificate for these names. `file` can stand for a machine's list of authorities. */
export function selfSigned(...names) {
  const folder = ownedFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [file, keyFile] = ["cert.pem", "key.pem"].map((base) => path.join(folder, base));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${names[0]}`;
  const altNames = ["-addext", `subjectAltName=${names.map((name) => `DNS:${name}`)}`];
  execFileSync("openssl", [...request.split(" "), ...altNames, "-keyout", keyFile, "-out", file], { stdio: "pipe" });
  return { file, cert: fs.readFileSync(file), key: fs.readFileSync(keyFile) };
}
