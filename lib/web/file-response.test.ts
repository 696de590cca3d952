import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/listed-pages";
import { servedResponse } from "./file-response";

freshDataFolder();

test.each([
  [{}, 200],
  [{ "if-none-match": '"HASH"' }, 304],
  [{ "if-none-match": '"other", W/"HASH"' }, 304],
  [{ "if-none-match": "*" }, 304],
  [{ "if-none-match": '"other"', "if-modified-since": "DATE" }, 200],
  [{ "if-modified-since": "DATE" }, 304],
  [{ "if-modified-since": "Fri, 01 Jan 2100 00:00:00 GMT" }, 200],
  [{ "if-modified-since": "Sat, 01 Jan 2000 00:00:00 GMT" }, 200],
  [{ "if-modified-since": "soon" }, 200],
])("a request with %j is answered %i", async (given, status) => {
  const site = await storedSite(["/"]);
  const file = (await site.publish()).files.find(({ kind }) => kind === "text");
  const date = new Date(file.changedAt).toUTCString();
  const headers = JSON.parse(JSON.stringify(given).replace("HASH", file.hash).replace("DATE", date));
  const response = servedResponse(new Request("http://127.0.0.1/", { headers }), file);
  expect(response.status).toBe(status);
  expect(response.headers.get("etag")).toBe(`"${file.hash}"`);
  expect(await response.text()).toBe(status === 200 ? "https://example.test/\n" : "");
});
