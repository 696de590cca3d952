import { describe, expect, test } from "vitest";
import { BING_KEY, EDITOR, GOOGLE_ACCOUNT, website } from "@/e2e/engines/website";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { sql } from "../../store/database/sql";
import { propertiesFor } from "../accounts/account-sites";
import { listCredentials, removeCredential, replaceSecret } from "../accounts/credentials";
import { covers } from "../accounts/property-scope";
import { ADAPTERS } from "../adapters/registry";
import { sendDue } from "../submit";
import { setServiceAddresses } from "./change-endpoints";
import { parseEngineAddress, serviceEndpoint } from "./endpoints";
import { listEngines } from "./lookup";
import { turnOnEngine } from "./manage";
import { hideKeys } from "./ping-address";
import { keepPrivate } from "./privacy";
import { linkCredential, setUpEngine, typedSecret } from "./set-up";

freshDataFolder();

describe("addresses", () => {
  test.each([
    ["https://www.google.com/ping?sitemap=", /Google closed/],
    ["google.com/ping", /Google closed/],
    ["HTTP://WWW.GOOGLE.CO.UK/webmasters/tools/ping?sitemap={sitemap}", /Google closed/],
    ["http://www.google.com/webmasters/sitemaps/ping", /Google closed/],
    ["https://www.bing.com/ping?sitemap=", /Bing closed/],
    ["http://www.bing.com/webmaster/ping.aspx?siteMap=", /Bing closed/],
    ["  ", /missing/],
    ["javascript:alert(1)", /not an http/],
    ["https://user:password@ping.example/", /user name or password/],
  ])("the ping address %s is refused, with the reason", (typed, reason) => {
    expect(() => parseEngineAddress("ping", typed)).toThrow(reason);
  });

  test.each([
    ["indexnow", " www.bing.com/indexnow\u200b ", "https://www.bing.com/indexnow"],
    ["bing", "https://ssl.bing.com", "https://ssl.bing.com/"],
    ["ping", "https://google.example.org/ping#top", "https://google.example.org/ping"],
  ])("%s at %s is taken", (kind, typed, address) => {
    expect(parseEngineAddress(kind, typed)).toBe(address);
  });

  test.each([
    ["/?k=abc&u={sitemap}&s=", "/?k=[hidden]&u={sitemap}&s="],
    ["/v1/ping/3f9a-71c2-b0d4", "/v1/ping/[hidden]"],
    ["/opensesame/%7Bsitemap%7D", "/[hidden]/%7Bsitemap%7D"],
    ["/ping?3f9a71c2b0d4&quiet", "/ping?[hidden]&quiet"],
  ])("the ping address %s is shown as %s", (typed, shown) => {
    expect(hideKeys(`https://a.example${typed}`)).toBe(`https://a.example${shown}`);
  });

  test("another port inherits no key, tick or acceptance, and a new key sends what waited", async () => {
    const web = await website(serve);
    const bing = await web.on.bing();
    await web.submit();
    bing.requests.length = 0;
    const address = await serve(bing.handle);
    const moved = await setServiceAddresses({ bing: { address, allowPrivate: true } }, EDITOR);
    expect([moved, serviceEndpoint("bing").allowPrivate]).toEqual([{ keysCleared: 1, tickCleared: true }, false]);
    await setServiceAddresses({ bing: { address, allowPrivate: true } }, EDITOR);
    expect((await web.submit()).problem.message).toMatch(/key is missing/);
    expect([bing.requests, (await listCredentials())[0].hasSecret]).toEqual([[], false]);

    await replaceSecret(bing.credentialId, ` "${BING_KEY}"\n`, EDITOR);
    expect(await sendDue(web.site())).toMatchObject({ outcome: "sent", sent: 3 });
    await removeCredential(bing.credentialId, EDITOR);
    expect((await web.submit()).problem.message).toMatch(/key is missing/);
  });

  test("one wrong address saves none", async () => {
    const typed = { indexnow: { address: "http://127.0.0.1:9/", allowPrivate: true }, bing: { address: "ftp://x" } };
    await expect(setServiceAddresses(typed, EDITOR)).rejects.toMatchObject({ problem: { field: "bing.address" } });
    expect(serviceEndpoint("indexnow").allowPrivate).toBe(false);
  });

  test("a private hub needs its tick, and is added once", async () => {
    const web = await website(serve);
    const hub = { kind: "websub", address: `${web.origin}/hub` };
    await expect(setUpEngine(web.site(), hub, EDITOR)).rejects.toThrow(/private-address/);
    for (const _ of [1, 2]) await setUpEngine(web.site(), { ...hub, allowPrivate: true }, EDITOR);
    expect([(await listEngines(web.id)).length, web.site().settings.files.hubs]).toEqual([1, [hub.address]]);
  });

  test("an engine without the tick is told of no private site", async () => {
    const origin = await serve(() => {});
    await expect(keepPrivate({ address: origin, allowPrivate: false }, origin)).rejects.toThrow(/never announced/);
    await expect(keepPrivate({ address: origin, allowPrivate: true }, origin)).resolves.toBeUndefined();
  });

  test.each([
    { site: "intranet.test", files: "shop.test", engine: "engine.test", says: /never announced/ },
    { site: "both.test", files: "shop.test", engine: "engine.test", says: /never announced/ },
    { site: "shop.test", files: "intranet.test", engine: "engine.test", says: /sitemaps are served at a private/ },
    { site: "shop.test", files: "shop.test", engine: "engine.test", says: /^told$/ },
    { site: "intranet.test", files: "intranet.test", engine: "intranet.test", says: /^told$/ },
  ])("names count by what they resolve to: $site and $files, at $engine", async ({ site, files, engine, says }) => {
    const known = { "intranet.test": ["10.0.0.5"], "both.test": ["93.184.216.34", "fd12::5"] };
    const resolver = async (name) => known[name] ?? ["93.184.216.34"];
    // The tick does not make a public engine a private one.
    const ticked = { address: `https://${engine}/`, allowPrivate: true };
    const outcome = keepPrivate(ticked, `https://${site}/`, `https://${files}/`, resolver);
    expect(await outcome.then(() => "told", String)).toMatch(says);
  });
});

describe("accounts", () => {
  const text = GOOGLE_ACCOUNT.file;
  test.each([
    ["as downloaded", Buffer.from(text)],
    ["with a BOM and CRLF", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`)],
    ["in UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("Google's key file is read %s, without its token_uri", async (_, bytes) => {
    const typed = await typedSecret({ kind: "google", secret: "", file: new File([bytes], "key.json") });
    const { secret, account } = ADAPTERS.google.readSecret(typed);
    expect([account, Object.keys(JSON.parse(secret))]).toEqual([GOOGLE_ACCOUNT.email, ["client_email", "private_key"]]);
  });

  test.each([
    ["google", "", /missing/],
    ["google", text.slice(0, 200), /not a whole JSON/],
    ["google", '{"installed":{"client_id":"1"}}', /not the key of a service account/],
    ["google", text.replace("MII", "XXX"), /damaged/],
    ["bing", "two words here", /whole API key/],
    ["yandex", " ", /token is missing/],
  ])("a bad key for %s is explained (%#)", (kind, typed, reason) => {
    expect(() => ADAPTERS[kind].readSecret(typed)).toThrow(reason);
  });

  test.each([
    ["sc-domain:example.com", "https://shop.example.com/a", true],
    ["sc-domain:example.com", "https://notexample.com/", false],
    ["sc-domain:пример.рф", "https://xn--e1afmkfd.xn--p1ai/", true],
    ["https://example.com/", "http://example.com/", false],
    ["https://example.com", "https://example.com.evil.example/", false],
    ["https://example.com/blog/", "https://example.com/", false],
  ])("%s taking in %s is %s", (property, url, expected) => {
    expect(covers(property, url)).toBe(expected);
  });

  test("only a property from the account's own list, which it may submit for, can be linked", async () => {
    const web = await website(serve);
    const { credentialId, state } = await web.on.google();
    const domain = "sc-domain:127.0.0.1";
    state.properties = {
      [web.root]: "siteRestrictedUser",
      [domain]: "siteOwner",
      "https://other.example/": "siteOwner",
    };
    expect((await propertiesFor(web.site(), credentialId)).map(({ id }) => id)).toEqual([domain, web.root]);
    for (const property of [web.root, "https://other.example/"]) {
      await expect(linkCredential(web.site(), credentialId, property, EDITOR)).rejects.toThrow(/bad-property/);
    }
    await linkCredential(web.site(), credentialId, domain, EDITOR);
    expect(await web.submit()).toMatchObject({ outcome: "sent" });
    state.properties = {};
    await expect(propertiesFor(web.site(), credentialId)).rejects.toThrow(/does not list/);
  });

  test("one account serves two sites, but no other engine", async () => {
    const [first, second] = [await website(serve), await website(serve)];
    const bing = await first.on.bing();
    bing.state.sites[second.root] = true;
    await linkCredential(second.site(), bing.credentialId, second.root, EDITOR);
    await Promise.all([first.submit(), second.submit()]);
    expect([bing.submitted.length, (await listCredentials())[0].sites]).toEqual([6, 2]);
    const misuse = { kind: "yandex", credentialId: bing.credentialId, property: "x" };
    await expect(turnOnEngine(first.id, misuse, EDITOR)).rejects.toThrow(/no-account/);
    expect(sql("SELECT count(*) FROM Engine").pluck().get()).toBe(2);
  });
});
