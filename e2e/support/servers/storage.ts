import { execFileSync } from "node:child_process";
import { X509Certificate } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import aws4 from "aws4";
// Node's own fetch would use this package's dispatcher, which refuses the Content-Length that signing adds.
import { fetch } from "undici";
import { account, findProgram, freePort, nssWrapper, ownedFolder, startServer, writeOwned } from "./program";

const USER = "editor";
export const PASSWORD = "correct hörse $1";

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).trim();
const passwordLine = (home) =>
  `${USER}:${run("openssl", "passwd", "-6", PASSWORD)}:${account.uid}:${account.gid}::${home}:/bin/sh\n`;

/** A new empty folder on a server that keeps its files on this disk. */
function folderIn(home) {
  const folder = ownedFolder(home);
  return {
    path: folder,
    put: async (name, body) => void writeOwned(path.join(folder, name), body),
    files: async () =>
      Object.fromEntries(
        fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
      ),
  };
}

export const sshd = {
  found: findProgram("sshd") && nssWrapper,
  install: "apt-get install openssh-server libnss-wrapper",
  async start({
    config: own = "",
    subsystem = "Subsystem sftp internal-sftp -u 077",
    hostKeyTypes = ["ed25519"],
    authorized = [],
  } = {}) {
    const [folder, port] = [ownedFolder(), await freePort()];
    const at = (name) => path.join(folder, name);
    for (const type of hostKeyTypes) run("ssh-keygen", "-t", type, "-N", "", "-f", at(type));
    const hostKeys = Object.fromEntries(
      hostKeyTypes.map((type) => [type, run("ssh-keygen", "-l", "-f", at(type)).split(" ")[1]]),
    );
    run("ssh-keygen", "-t", "ed25519", "-N", "open sesame", "-f", at("client"));
    fs.appendFileSync(at("client.pub"), authorized.join(""));
    for (const name of [...hostKeyTypes, "client.pub"]) fs.chownSync(at(name), account.uid, account.gid);
    const config = `ListenAddress 127.0.0.1:${port}
${hostKeyTypes.map((type) => `HostKey ${at(type)}`).join("\n")}
AuthorizedKeysFile ${at("client.pub")}
PidFile none
StrictModes no
UsePAM no
${subsystem}
${own}
`;
    // nss_wrapper shows sshd an account that the machine does not have.
    const env = {
      LD_PRELOAD: nssWrapper,
      NSS_WRAPPER_PASSWD: writeOwned(at("passwd"), passwordLine(folder)),
      NSS_WRAPPER_GROUP: writeOwned(at("group"), `${USER}:x:${account.gid}:\n`),
    };
    const args = ["-D", "-e", "-f", writeOwned(at("sshd_config"), config)];
    return {
      port,
      stop: await startServer(findProgram("sshd"), args, { folder, port, env }),
      hostKeys,
      key: { privateKey: fs.readFileSync(at("client"), "utf8"), password: "open sesame" },
      method: (via = port) => ({ kind: "sftp", host: "127.0.0.1", port: via, user: USER }),
      newFolder: async () => folderIn(folder),
    };
  },
};

export const proftpd = {
  found: findProgram("proftpd") && fs.existsSync("/usr/lib/proftpd/mod_tls.so"),
  install: "apt-get install proftpd-core proftpd-mod-crypto",
  async start({ implicitTls = false, config: own = "" } = {}) {
    const [folder, port] = [ownedFolder(), await freePort()];
    const at = (name) => path.join(folder, name);
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=shared-host";
    run("openssl", ...request.split(" "), "-keyout", at("key.pem"), "-out", at("cert.pem"));
    fs.chownSync(at("key.pem"), account.uid, account.gid);
    const config = `LoadModule mod_tls.c
ServerName test
User ${run("id", "-un", String(account.uid))}
Group ${run("id", "-gn", String(account.uid))}
DefaultAddress 127.0.0.1
SocketBindTight on
Port ${port}
UseIPv6 off
UseReverseDNS off
PidFile ${at("pid")}
ScoreboardFile ${at("scoreboard")}
DelayEngine off
ControlsEngine off
WtmpLog off
TransferLog none
AuthOrder mod_auth_file.c
AuthUserFile ${writeOwned(at("passwd"), passwordLine(folder))}
AuthGroupFile ${writeOwned(at("group"), `${USER}:x:${account.gid}:\n`)}
RequireValidShell off
AllowOverwrite on
Umask 077
TLSEngine on
TLSRequired on
TLSECCertificateFile ${at("cert.pem")}
TLSECCertificateKeyFile ${at("key.pem")}
${implicitTls ? "TLSOptions UseImplicitSSL" : ""}
${own}
`;
    const certificate = new X509Certificate(fs.readFileSync(at("cert.pem"))).fingerprint256;
    return {
      port,
      stop: await startServer(findProgram("proftpd"), ["-n", "-c", writeOwned(at("conf"), config)], { folder, port }),
      certificate,
      method: (via = port) => ({ kind: "ftps", host: "127.0.0.1", port: via, user: USER, certificate, implicitTls }),
      newFolder: async () => folderIn(folder),
    };
  },
};

const weed = process.env.MAPWRIGHT_TEST_WEED || findProgram("weed");

export const seaweedfs = {
  found: weed && fs.existsSync(weed),
  install: "micromamba create -p DIR -c conda-forge seaweedfs, then set MAPWRIGHT_TEST_WEED=DIR/bin/weed",
  async start() {
    const [folder, port] = [ownedFolder(), await freePort()];
    const identity = (name, actions) => ({ name, actions, credentials: [{ accessKey: name, secretKey: PASSWORD }] });
    const identities = [identity(USER, ["Admin", "Read", "Write", "List"]), identity("reader", ["Read", "List"])];
    const args = ["server", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", `-s3.port=${port}`];
    args.push(`-s3.config=${writeOwned(path.join(folder, "s3.json"), JSON.stringify({ identities }))}`);
    args.push("-master.volumeSizeLimitMB=8", "-volume.max=50", "-volume.minFreeSpace=0", "-master.telemetry=false");
    args.push("-s3.port.iceberg=0", `-s3.localSocket=${folder}/s3.sock`, `-filer.localSocket=${folder}/filer.sock`);
    for (const part of ["master", "volume", "filer"]) args.push(`-${part}.port=${await freePort()}`);
    for (const part of ["master", "volume", "filer", "s3"]) args.push(`-${part}.port.grpc=${await freePort()}`);
    // As whoever runs the tests, since its install folder may be closed to others.
    const stop = await startServer(weed, args, { folder, port, user: {} });

    const host = `127.0.0.1:${port}`;
    function call(method, key, body?, bucket = "site") {
      const request = { host, method, body, path: `/${bucket}${key}`, service: "s3", region: "us-east-1" };
      const { headers } = aws4.sign(request, { accessKeyId: USER, secretAccessKey: PASSWORD });
      return fetch(`http://${host}${request.path}`, { method, body, headers });
    }
    while (!(await call("PUT", "")).ok) await sleep(200);
    let folders = 0;
    return {
      port,
      stop,
      method: (via = port) => ({ kind: "s3", endpoint: `http://127.0.0.1:${via}`, bucket: "site", user: USER }),
      addBucket: (bucket) => call("PUT", "", undefined, bucket),
      async newFolder() {
        const name = `café web+${folders++}`;
        const prefix = `${encodeURIComponent(name)}/`;
        const get = (file) => call("GET", `/${prefix}${file}`);
        async function files() {
          const listing = await (await call("GET", `?list-type=2&prefix=${prefix}`)).text();
          const names = [...listing.matchAll(/<Key>[^<]*\/([^<]+)</g)].map((match) => match[1]);
          return Object.fromEntries(
            await Promise.all(names.map(async (file) => [file, await (await get(file)).text()])),
          );
        }
        return { path: name, get, files, put: (file, body) => call("PUT", `/${prefix}${file}`, body) };
      },
    };
  },
};
