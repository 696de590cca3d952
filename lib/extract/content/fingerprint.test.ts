import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hashText } from "../../base/hash";
import { tidy } from "../text";
import { essence, hashLine, hashTitle, readLine } from "./fingerprint";

const PROSE =
  "The ferry leaves the harbour at dawn and follows the river to the old mill, where the market is held. ".repeat(3);

describe("noise", () => {
  test.each([
    ["Posted 3 hours ago", "Posted an hour ago", "Posted yesterday", "Posted 2 days ago"],
    ["5 min ago", "2h ago", "just now", "about a month ago", "1 year, 2 months ago", "Yesterday at 10:15"],
    ["Ann answered this question 3 hours ago.", "Ann answered this question 2 days ago."],
    ["Served in 0.02s", "Created in 12 ms", "Created in 0.2 seconds with 22 queries."],
    ["This page took 0.02 seconds to load.", "This page took 0.3 seconds to load."],
    ["This report was generated on 2024-02-05.", "This report was generated on 2024-02-06."],
    ["You are visitor number 12", "You are visitor number 13"],
    ["Read by 223 people", "Read by 224 people"],
    ["Ann Lee 3 hours ago", "Ann Lee 2 weeks ago"],
    ["Posted by Ann Lee in Travel and Food 3 hours ago.", "Posted by Ann Lee in Travel and Food 4 days ago."],
    ["By Ann · 3 hours ago · 1,204 views · No comments", "By Ann · 1 day ago · 1.3k views · 2 comments"],
    ["Posted 3 hours ago 999 views", "Posted 4 hours ago 1 000 views", "Updated March 5, 2024 1001 views"],
    ["Views: 12", "Views: 13", "Views 14", "Comments (4)", "1 view", "Viewed 1,234 times"],
    ["This page has been viewed 12 times.", "This page has been viewed 13 times."],
    ["This article has 12 views.", "This article has 13 views."],
    ["Last updated: 2024-03-05", "Last updated on Mar 06, 2024.", "Last modified Tuesday, 5th March 2024 at 9:30 am"],
    [
      "Last updated: Tue, 05 Mar 2024 10:00:00 GMT",
      "Last updated 2024-03-06T11:12:13.456Z",
      "Updated 03/07/2024",
      "Last edited by Ann Lee on 5 May 2024",
    ],
    [
      "This page was last edited on 5 March 2024, at 10:00 (UTC).",
      "This page was last edited on 6 May 2025, at 11:30 (UTC).",
    ],
    ["© Acme. Last updated on Mar 05, 2024. Found a bug?", "© Acme. Last updated on Apr 16, 2025. Found a bug?"],
    [
      "Page generated in 0.042 seconds",
      "Generated in 12 ms",
      "Generated on 2024-03-05 10:00:01 in 0.3s",
      "Rendered in 7ms",
    ],
    ["Generated at 10:00:01", "Generated on Tue Mar 5 10:00:01 UTC 2024", "Time taken: 0.31 s", "Load time: 120 ms"],
    [`${PROSE}Posted 3 hours ago. ${PROSE}`, `${PROSE}Posted 14 days ago. ${PROSE}`],
    [`${PROSE}Posted 59 minutes ago`, `${PROSE}Posted an hour ago`],
    ["Published ⟨/post-1/⟩ 3 hours ago", "Published ⟨/post-1/⟩ 4 hours ago"],
    ["3 ore fa", "un'ora fa", "Pubblicato 2 giorni fa", "Ultimo aggiornamento: 5 marzo 2024", "1.204 visualizzazioni"],
    ["3 часа назад", "5 минут назад", "час назад", "Обновлено 5 марта 2024 г.", "1 204 просмотра", "Просмотров: 17"],
    [
      "vor 3 Stunden",
      "vor einem Tag",
      "Zuletzt aktualisiert am 05.03.2024 um 10:00 Uhr",
      "1.204 Aufrufe",
      "Stand: 6. März 2024",
    ],
    ["il y a 3 heures", "Publié il y a un jour", "Dernière mise à jour le 1er mars 2024", "1 204 vues", "Lu 12 fois"],
    ["hace 3 horas", "Publicado hace un día", "Última actualización: 5 de marzo de 2024", "1.204 visitas"],
  ])("group %# reads the same", (...lines) => {
    expect(lines.map(essence)).toEqual(lines.map(() => essence(lines[0])));
  });

  test.each([
    ["€19.90", "€18.90"],
    ["€19.90 1001 views", "€18.90 1001 views"],
    ["€19 120 views", "€18 120 views"],
    ["The concert is on 5 March 2024.", "The concert is on 6 March 2024."],
    ["5 March 2024", "6 March 2024"],
    ["Open 9:00 to 17:00", "Open 9:00 to 18:00"],
    ["The mill closed 20 years ago.", "The mill closed 30 years ago."],
    ["The book was published 20 years ago.", "The book was published 30 years ago."],
    ["The law was updated on 5 March 2024 by the council.", "The law was updated on 6 March 2024 by the council."],
    ["Published 5 March 2024", "Published 6 March 2024"],
    ["The winner took 9.58 seconds to finish.", "The winner took 9.59 seconds to finish."],
    ["Built in 1890", "Built in 1891"],
    ["Updated 3 chapters", "Updated 4 chapters"],
    ["Room with 2 views", "Room with 3 views"],
    ["Our video reached 500 views in its first week.", "Our video reached 900 views in its first week."],
    ["Floats (like 5.0) are refused.", "Floats (like 6.0) are refused."],
    ["today()", "yesterday()"],
    ["Open today", "Open yesterday"],
    ["Delivery in 3 days", "Delivery in 5 days"],
    ["Only 3 left in stock", "Only 2 left in stock"],
    ["Posted 3 hours ago by Ann", "Posted 3 hours ago by Bob"],
    ["Last updated 5 March 2024. 20 rooms are free.", "Last updated 5 March 2024. 21 rooms are free."],
    ["Last updated 2024-03-05, 20 rooms", "Last updated 2024-03-05, 21 rooms"],
    ["⟨/top/10views⟩", "⟨/top/11views⟩"],
    ["Das Haus wurde vor 200 Jahren gebaut.", "Das Haus wurde vor 300 Jahren gebaut."],
    ["Il ponte fu costruito 200 anni fa.", "Il ponte fu costruito 300 anni fa."],
  ])("%s differs from %s", (before, after) => {
    expect(essence(before)).not.toBe(essence(after));
  });

  test("a line of noise alone has no hash", () => {
    expect(hashLine("3 hours ago · 12 views")).toBeUndefined();
  });
});

test("white space and invisible characters don't count", () => {
  expect(essence("a\u00a0b  c\u00add\u200be")).toBe("abcde");
});

test("a title never has the hash of a block with the same words", () => {
  expect(hashTitle("Shop")).not.toBe(hashLine("Shop"));
});

test("a line's hash is the hash of its essence", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("3 hours ago", " ", "\u00a0", "\u2060", "İ", "⟨", "⟩"),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const line = pieces.join("");
      expect(hashLine(line)).toBe(essence(line) === "" ? undefined : hashText(essence(line)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("reading a line in one pass gives what tidying it and then hashing it gives", () => {
  const agrees = (text) => {
    const { line, hash } = readLine(text);
    return line === tidy(text) && hash === (essence(line) === "" ? undefined : hashText(essence(line)));
  };
  const everyUnit = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit));
  expect(everyUnit.filter((unit) => !agrees(`a${unit}b`) || !agrees(`a\t${unit} b`))).toEqual([]);
  const pieces = fc.constantFrom(
    " ",
    "\n",
    "\x85",
    "\xa0",
    "\u205f",
    "3",
    "hours ago",
    "views",
    "⟨/a1⟩",
    "word ".repeat(30),
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => agrees(parts.join(""))),
    { seed: 1, numRuns: 500 },
  );
});
