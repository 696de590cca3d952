import { expect, test } from "vitest";
import { DAY } from "../../base/clock";
import { credibleDate, parseDate } from "./dates";

test.each([
  ["2024", "2023-12-31T23:00:00Z"],
  ["2024-03", "2024-02-29T23:00:00Z"],
  ["2024-07-05", "2024-07-04T22:00:00Z"],
  ["2024-03-05T10:00+02:00", "2024-03-05T08:00:00Z"],
  [" 2024-03-05T10:00:01.987Z\n", "2024-03-05T10:00:01Z"],
  ["2024-03-05 10:00:00", "2024-03-05T09:00:00Z"],
  ["2024-03-05 10:00:00 -0530", "2024-03-05T15:30:00Z"],
  ["2024-03-05 10:00:00 +0000 UTC", "2024-03-05T10:00:00Z"],
  ["20240305T100000Z", "2024-03-05T10:00:00Z"],
  ["Tue, 05 Mar 2024 11:00:00 +0100", "2024-03-05T10:00:00Z"],
  ["5 Mar 24 10:00 EST", "2024-03-05T15:00:00Z"],
  ["Sunday, 06-Nov-94 08:49:37 GMT", "1994-11-06T08:49:37Z"],
  ["Tue Mar  5 10:00:00 UTC 2024", "2024-03-05T10:00:00Z"],
  ["Tue Mar 05 2024 11:00:00 GMT+0100 (Central European Time)", "2024-03-05T10:00:00Z"],
  ["March 5th, 2024 at 12:30 am", "2024-03-04T23:30:00Z"],
  ["1709632800", "2024-03-05T10:00:00Z"],
])("%j in Rome is %s", (text, expected) => {
  expect(parseDate(text, "Europe/Rome")).toBe(Date.parse(expected));
});

test.each([
  "",
  "Page 12",
  "0000-00-00 00:00:00",
  "2023-02-29",
  "2024-13-01",
  "2024-03-05T25:00Z",
  "03/05/2024",
  "5 Foo 2024",
])("%j is unreadable", (text) => {
  expect(parseDate(text, "UTC")).toBeUndefined();
});

test("a date is credible from 1995 until a day ahead", () => {
  const now = Date.UTC(2026, 0, 1);
  const earliest = Date.UTC(1995, 0, 1);
  const dates = [earliest - 1, earliest, now + DAY, now + DAY + 1, Number.NaN];
  expect(dates.map((date) => credibleDate(date, now))).toEqual([undefined, earliest, now, undefined, undefined]);
});
