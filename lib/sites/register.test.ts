import { describe, expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { parseSiteAddress } from "../urls/address";
import { chooseScope, locateSite } from "./locate-site";
import { isAdopted, registerSite } from "./register";
import { ensureSite, getSite } from "./site";

freshDataFolder();
const actor = { id: null, name: "Test" };
const answering = (_request, response) => response.end("<h1>Home</h1>");

describe("a deep link", () => {
  test("asks how much of the site is meant, offering each folder above it", () => {
    expect(chooseScope({ address: " Example.COM/blog/2024/post.html " })).toEqual({
      ask: "folder",
      origin: "https://example.com",
      folders: ["/", "/blog/", "/blog/2024/"],
    });
  });

  test.each([
    { folder: "/", url: "https://example.com/" },
    { folder: "/blog/", url: "https://example.com/blog/" },
  ])("answered with $folder starts there", ({ folder, url }) => {
    expect(chooseScope({ address: "example.com/blog/post", folder })).toMatchObject({ url, homePath: folder });
  });

  test("asks again when the answer belongs to an address typed earlier", () => {
    expect(chooseScope({ address: "example.com/shop/", folder: "/blog/" })).toMatchObject({ ask: "folder" });
  });

  test.each([
    { status: 200, homePath: "/docs/" },
    { status: 404, homePath: "/docs/start.html" },
  ])("starts at $homePath when its folder answers $status", async ({ status, homePath }) => {
    const origin = await serve((_request, response) => response.writeHead(status).end("Folder"));
    const typed = { address: `${origin}/docs/start.html`, folder: "/docs/", allowPrivate: true };
    expect(getSite((await registerSite(typed, actor)).id).homePath).toBe(homePath);
  });
});

test("a private address is not even asked until it is allowed", async () => {
  let requests = 0;
  const address = await serve((_request, response) => response.end(String(++requests)));
  expect(await registerSite({ address }, actor)).toMatchObject({
    ask: "private",
    problem: { kind: "private-address" },
  });
  expect(requests).toBe(0);
  const { id } = await registerSite({ address, allowPrivate: true, name: " Intranet " }, actor);
  expect(getSite(id)).toMatchObject({ name: "Intranet", allowPrivate: true });
  expect(isAdopted(id)).toBe(true);
});

test("a known site with or without www. is that site, and one made by generate gets no schedule", async () => {
  const { id } = await ensureSite(parseSiteAddress("https://www.example.com"));
  expect(await registerSite({ address: "http://example.com" }, actor)).toEqual({ id, created: false });
  expect(isAdopted(id)).toBe(false);
});

test("https gives way to http only when no scheme was typed", async () => {
  const { host } = new URL(await serve(answering));
  const secure = parseSiteAddress(`https://${host}`);
  const guessed = await locateSite(secure, { address: host, allowPrivate: true });
  expect(guessed.address.url).toBe(`http://${host}/`);
  expect(await locateSite(secure, { address: `https://${host}`, allowPrivate: true })).toMatchObject({ ask: "down" });
});

test("a name that is not found can be added all the same, and is not allowed private addresses", async () => {
  const unknown = () => Promise.reject(new Error("ENOTFOUND"));
  const typed = { address: "пример.test", allowPrivate: true };
  expect(await registerSite(typed, actor, unknown)).toMatchObject({ ask: "down", problem: { kind: "dns" } });
  const { id } = await registerSite({ ...typed, evenIfDown: true }, actor, unknown);
  expect(getSite(id)).toMatchObject({ name: "пример.test", url: "https://xn--e1afmkfd.test/", allowPrivate: false });
});
