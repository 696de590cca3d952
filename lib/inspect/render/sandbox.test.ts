import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { account, describeWith, ownedFolder } from "@/e2e/support/servers/program";
import { CHROMIUM_ARGS, findChromium } from "../../files/chromium";

const PYTHON = "/usr/bin/python3";
const CLONE_NEWUSER = 0x10000000;
const found = findChromium() && spawnSync(PYTHON, ["-c", "import seccomp"]).status === 0;
const shipped = () =>
  JSON.parse(fs.readFileSync(/seccomp=(\S+)/.exec(fs.readFileSync("compose.yaml", "utf8"))[1], "utf8"));

/** Chromium with its sandbox, as a user without privileges, which is how the container runs it. */
function runChromium(profile) {
  const folder = ownedFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const flags = ["--headless", "--host-resolver-rules=MAP * ~NOTFOUND", `--user-data-dir=${folder}`, "--dump-dom"];
  const command = [findChromium(), ...CHROMIUM_ARGS, ...flags, "data:text/html,<script>document.write(6*7)</script>"];
  const args = ["-c", fs.readFileSync("e2e/support/with-seccomp.py", "utf8"), JSON.stringify(profile), ...command];
  const env = { HOME: folder, PATH: process.env.PATH };
  return spawnSync(PYTHON, args, { ...account, cwd: folder, env, encoding: "utf8", timeout: 100_000 });
}

describeWith("the container's seccomp profile", { found, install: "apt-get install chromium python3-seccomp" }, () => {
  test("lets Chromium run a page in its sandbox", () => {
    expect(runChromium(shipped()).stdout).toContain("<body>42</body>");
  });

  test("would not without user namespaces, which Docker's default forbids", () => {
    const profile = shipped();
    profile.syscalls.find(({ names }) => names.includes("clone")).args[0].value |= CLONE_NEWUSER;
    const { stdout, stderr } = runChromium(profile);
    expect([stdout, stderr]).toEqual(["", expect.stringMatching(/sandbox|namespace/)]);
  });
});
