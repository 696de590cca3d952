import fs from "node:fs";
import { expect, test } from "vitest";

// From systemd.exec(5). Under ProtectHome=true nothing below /home can be opened again.
const OPENS_A_HOME_FOLDER = { tmpfs: "BindPaths", "read-only": "ReadWritePaths" };

test("the line that the systemd unit and the manual offer for a delivery's folder works below /home too", () => {
  const unit = fs.readFileSync("deploy/mapwright.service", "utf8");
  const offered = /^#(\w+Paths)=/m.exec(unit)[1];
  expect(offered).toBe(OPENS_A_HOME_FOLDER[/^ProtectHome=(.*)/m.exec(unit)[1]]);
  expect(fs.readFileSync("docs/operations.md", "utf8")).toContain(offered);
});
