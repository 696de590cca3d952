import { describe, expect, test } from "vitest";
import { cleanupOf, linkLine, paragraph } from "@/e2e/support/recorded-site";

const NAMES = "Alba Bice Cora Dina Elsa Fede Gaia Ilda Lara Mina Nora Olga".split(" ");
const cards = (...numbers) => numbers.map((n) => linkLine(`/p/${n}`, `Lampada ${NAMES[n]}`));
const list = (numbers, more = {}) => ({ title: "Lampade", lines: ["Lampade", ...cards(...numbers)], ...more });
const shop = {
  "/lampade": list([0, 1, 2, 3], { traits: { next: ["/lampade?k=2"] } }),
  "/lampade?k=2": list([4, 5, 6, 7]),
};
const causeOf = (path, page, site = shop) => cleanupOf({ ...site, [path]: page }).causes[path];

describe("a parameter's role comes from what the pages hold, whatever it is called", () => {
  test.each([
    ["reordered", list([3, 2, 1, 0]), "view"],
    ["with items of later pages", list([7, 5, 0, 2]), "view"],
    ["fewer", list([1]), "view"],
    ["fewer, under a longer title", list([1, 6], { title: "Lampade rosse" }), "view"],
    ["all on one page", list([0, 1, 2, 3, 4, 5, 6, 7], { title: "Lampade" }), "view"],
    ["unchanged", list([0, 1, 2, 3]), "same"],
    ["fewer, under a title of its own", list([1, 6], { title: "Offerte" }), "view?"],
    ["other items", list([8, 9, 10, 11]), "view?"],
    ["fewer, with a text of its own", { title: "Lampade", lines: [paragraph(1), ...cards(1)] }, undefined],
    ["a short page of its own", { title: "Orari", lines: ["Chiuso il lunedì"] }, undefined],
    ["nothing, with no other evidence", { title: "Lampade", lines: ["Nessun prodotto"] }, "view?"],
  ])("%s", (_, page, cause) => {
    expect(causeOf("/lampade?zq=a", page)).toBe(cause);
  });

  test("later pages stay, the first page's second address goes, and so does an empty filter", () => {
    const { causes, roles } = cleanupOf({
      ...shop,
      "/lampade?k=1": list([0, 1, 2, 3]),
      "/lampade?zq=a": list([1]),
      "/lampade?zq=b": { title: "Lampade", lines: ["Nessun prodotto"] },
      "/lampade?k=2&zq=c": list([6, 5]),
    });
    expect(causes).toEqual({
      "/lampade?k=1": "same",
      "/lampade?zq=a": "view",
      "/lampade?zq=b": "view",
      "/lampade?k=2&zq=c": "view",
    });
    expect(roles).toEqual({ k: "pages", zq: "view" });
  });

  test("later pages stay when their links spell out an order, or are not known as a pager's", () => {
    const next = (path) => ({ traits: { next: [path] } });
    const { causes, roles } = cleanupOf({
      "/lampade": list([0, 1, 2], next("/lampade?order=1&da=3")),
      "/lampade?order=1&da=3": list([3, 4, 5], next("/lampade?order=1&da=6")),
      "/lampade?order=1&da=6": list([6, 7, 8]),
      "/lampade?limitstart=9": list([9, 10, 11]),
    });
    expect([causes, roles.da]).toEqual([{ "/lampade?limitstart=9": "view?" }, "pages"]);
  });

  test("the same names with other figures stay", () => {
    const round = (teams, goals) => ({
      title: "Serie A",
      lines: teams.flatMap((n) => [...cards(n), `${goals} - ${n}`]),
    });
    expect(causeOf("/a?g=2", round([2, 0, 3, 1], 2), { "/a": round([0, 1, 2, 3], 1) })).toBe("view?");
  });

  test("a view's name loses no article", () => {
    const article = (seed) => ({ title: "Сортировка", lines: [paragraph(seed)] });
    const { causes, roles } = cleanupOf({ "/a": article(0), "/a?sort=merge": article(1), "/a?print=1": article(2) });
    expect([causes, roles]).toEqual([{}, { sort: "names", print: "names" }]);
  });

  test.each([
    ["a post that its list shows in full", { title: "Notizie", lines: [paragraph(1)] }, "view?"],
    ["the same under its own title", { title: "Prima", lines: [paragraph(1)] }, "view?"],
  ])("%s stays", (_, page, cause) => {
    const site = { "/notizie": { title: "Notizie", lines: [1, 2, 3].map((n) => paragraph(n)) } };
    expect(causeOf("/notizie?id=1", page, site)).toBe(cause);
  });

  test("pages that differ only in their picture, or in a few words, stay", () => {
    const photo = (n) => ({ title: "Foto", lines: [`⟨/f/${n}.jpg⟩`, paragraph("note"), ...cards(0, 1, 2)] });
    const word = (text) => ({ title: "Dizionario", lines: [paragraph("intro"), text] });
    const site = {
      "/foto": photo(1),
      "/foto?n=2": photo(2),
      "/d": word("Cerca"),
      "/d?w=gatto": word("gatto: felino domestico"),
    };
    expect(cleanupOf(site).causes).toEqual({});
  });
});

describe("the site's own word", () => {
  const view = (path) => [path, list([3, 1], { canonical: path })];

  test("keeps a view that it names in a source, or as its own canonical", () => {
    const site = {
      ...shop,
      "/lampade?a=1": list([1], { inSource: true }),
      ...Object.fromEntries([view("/lampade?a=2")]),
    };
    expect(cleanupOf(site).causes).toEqual({});
  });

  test("counts for nothing where every address is echoed as canonical", () => {
    const views = Object.fromEntries(["/lampade?a=1", "/lampade?a=2", "/lampade?b=1"].map(view));
    expect(Object.values(cleanupOf({ ...shop, ...views }).causes)).toEqual(["view", "view", "view"]);
  });
});

describe("a utility page takes two signs", () => {
  const [password, field] = [{ passwordFields: 1, textFields: 1 }, { textFields: 1 }];
  const others = Object.fromEntries([1, 2, 3].map((n) => [`/a${n}`, { title: `A${n}`, lines: [paragraph(n)] }]));

  test.each([
    ["/accedi", "Accedi", ["Email", "Password"], password, "sign-in"],
    ["/x7", "Qwerty", ["Aaa", "Bbb"], password, "password-form"],
    ["/x7", "Корзина", ["Ваша корзина пуста"], {}, "cart"],
    ["/i.php?r=account/forgotten", "Zzz", ["Email"], field, "password"],
    ["/x7?zz=red", "Qwerty", cards(1, 2), { showsQuery: true }, "search"],
    ["/search?q=red", "Results", [paragraph(1), paragraph(2)], { showsQuery: true }, "search"],
    ["/x7", "Qwerty", ["Name", "Message"], field, undefined],
    ["/contatti", "Contatti", ["Nome"], password, undefined],
    ["/docs/login", "Login", [paragraph(9)], password, undefined],
    ["/products/cart", "Cart", ["⟨/cart.jpg⟩", "80 €"], {}, "cart?"],
    ["/wiki/cart", "Carro", ["A due ruote"], {}, undefined],
    ["/ricerca/dati", "Ottica", ["Stanza 12"], field, undefined],
    ["/poisk/lampa", "Поиск", ["Ничего нет"], field, "search"],
    ["/p/7", "Lampada", ["⟨/7.jpg⟩", "80 €"], password, "password-form?"],
    ["/f", "Форум", cards(0, 1, 2, 3, 4, 5, 6, 7, 8), password, "password-form?"],
    ["/d?w=gatto", "Gatto", [paragraph(1, 20)], { showsQuery: true }, "search?"],
    ["/tag/search", "Search", cards(1, 2), {}, "search?"],
  ])("%s, titled %s", (path, title, lines, traits, cause) => {
    expect(causeOf(path, { title, lines, traits }, others)).toBe(cause);
  });

  test("a sign-in box that every page has is no sign", () => {
    const page = (title) => ({ title, lines: [title], traits: password });
    expect(cleanupOf({ "/": page("Home"), "/a": page("A"), "/b": page("B") }).causes).toEqual({});
  });

  test("a password form is one despite its canonical", () => {
    const page = { title: "Minutes", lines: ["Type the password"], traits: password, canonical: "/minutes" };
    expect(causeOf("/minutes", page, others)).toBe("password-form");
  });

  test("one message at the addresses of several tools is a notice", () => {
    const paths = ["/newreply.php?t=1", "/newreply.php?t=2", "/editpost.php?p=1", "/mail.php?u=1"];
    const { causes } = cleanupOf(
      Object.fromEntries(paths.map((path) => [path, { title: "Home", lines: [paragraph("no", 80)] }])),
    );
    expect(causes["/mail.php?u=1"]).toBe("notice");
  });
});

describe("copies at other addresses", () => {
  const menu = ["/m1", "/m2", "/m3"];
  const post = (copy, lines = [paragraph(1)]) => ({ "/post": { title: "Mill | Site", lines, links: [copy, ...menu] } });

  test.each([
    ["/stampa/7", "Mill", ["Stampato il 5 marzo", paragraph(1)], "print"],
    ["/x/7", "Site: Mill", [paragraph(1)], "print"],
    ["/x/7", "Spring", [paragraph(1)], undefined],
    ["/print/7", "Mill", [paragraph(2)], undefined],
  ])("%s, titled %s", (path, title, lines, cause) => {
    expect(causeOf(path, { title, lines }, post(path))).toBe(cause);
  });

  test("an item named like a printout is no copy of its list", () => {
    const { causes } = cleanupOf({
      "/canon": { title: "Canon", lines: [linkLine("/p/1", "Stampante Canon")], links: menu },
      "/p/1": { title: "Stampante Canon", lines: ["80 €"] },
      "/notizie": { title: "Notizie", lines: [1, 2, 3].map((n) => paragraph(n)), links: ["/n/1"] },
      "/n/1": { title: "Comunicato stampa - Notizie", lines: [paragraph(1)] },
    });
    expect(causes).toEqual({});
  });

  test("a page titled with its image's file name only wraps it, whatever details it gives", () => {
    const page = { title: "tower.jpg", lines: ["⟨/tower.jpg⟩", "Размер: 27KB", "Ширина: 128"] };
    expect(causeOf("/d?m=1", page, post("/d?m=1", ["⟨/tower.jpg?w=90⟩", paragraph(1)]))).toBe("image");
  });

  test.each([
    ["only the image", ["Tower", "⟨/tower.jpg⟩"], "image"],
    ["a price too", ["Tower", "⟨/tower.jpg⟩", "12 €"], undefined],
    ["another image", ["Tower", "⟨/other.jpg⟩"], undefined],
  ])("a page with %s", (_, lines, cause) => {
    const site = post("/post/tower", ["⟨/tower-300x200.jpg⟩", paragraph(1)]);
    expect(causeOf("/post/tower", { title: "Tower", lines, isLoneImage: true }, site)).toBe(cause);
  });

  test("a wiki's redirect, shown as a page", () => {
    const site = {
      "/wiki/Mill": { title: "Mill", lines: [paragraph(1)] },
      "/wiki/Old": { title: "Mill", lines: [], canonical: "/wiki/Mill" },
    };
    const stub = { title: "Old", lines: ["Reindirizza a:", linkLine("/wiki/Mill", "Mill")], links: ["/wiki/Old"] };
    expect(causeOf("/w.php?t=Old&r=no", stub, site)).toBe("stub");
  });
});
