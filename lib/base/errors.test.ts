import { expect, test } from "vitest";
import { ERROR_KINDS } from "./error-kinds";
import { AppError, httpStatusOf, isAppError, problemOf } from "./errors";

test("an error takes from the catalogue whatever its caller leaves out", () => {
  const error = new AppError("locked", { message: "Busy.", field: "path" }, { detail: "crawl-7" });
  const { remedy } = ERROR_KINDS.locked;
  expect(error.problem).toEqual({ kind: "locked", message: "Busy.", remedy, retry: true, field: "path" });
  expect(error.message).toBe("locked: crawl-7");
  expect([isAppError(error, "dns", "locked"), isAppError(error, "dns")]).toEqual([true, false]);
});

test("one occurrence can rule out a retry that its kind allows", () => {
  expect(new AppError("locked", { retry: false }).problem.retry).toBe(false);
});

test("the kinds that answer 404 are those named no-such-…, as the API's manual says", () => {
  const kinds = Object.keys(ERROR_KINDS);
  expect(kinds.filter((kind) => httpStatusOf(kind) === 404)).toEqual(kinds.filter((kind) => /^no-such-/.test(kind)));
});

test.each([
  ["ENOSPC", "disk-full"],
  ["EACCES", "unwritable"],
  ["SQLITE_BUSY_SNAPSHOT", "database-busy"],
  [undefined, "unexpected"],
])("a raw error with code %s is the server's fault (%s), and its text is not shown", (code, kind) => {
  const problem = problemOf(Object.assign(new Error("hunter2"), { code }));
  expect([problem.kind, httpStatusOf(problem.kind)]).toEqual([kind, 500]);
  expect(JSON.stringify(problem)).not.toContain("hunter2");
});
