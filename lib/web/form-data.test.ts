import { expect, test } from "vitest";
import * as z from "zod";
import { parseQuery, readFields } from "./form-data";
import { fieldMessages, plainMessage } from "./issues";

const read = (field, query) => readFields(z.object({ a: field }), new URLSearchParams(query)).a;
const target = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("folder"), path: z.string() }),
  z.object({ kind: z.literal("sftp"), port: z.int() }),
]);

test.each([
  ["a number", z.int(), "a=12", 12],
  ["an empty number that may be null", z.int().nullable().default(5), "a=", null],
  ["an empty number with a default", z.int().default(5), "a=+", undefined],
  ["digits meant as text", z.string(), "a=007", "007"],
  ["a ticked box after its hidden twin", z.boolean(), "a=false&a=true", true],
  ["a box that is not ticked", z.boolean(), "", false],
  ["an optional box that is not on the form", z.boolean().optional(), "", undefined],
  ["a list of ticks", z.array(z.int()), "a=&a=1&a=2", [1, 2]],
  ["a list with every tick removed", z.array(z.int()).default([1]), "a=", []],
  ["lines", z.array(z.string()), "a[lines]=+x+%0D%0A%0D%0Ay%0A", ["x", "y"]],
  ["a drop-down's empty choice", z.enum(["x"]).optional(), "a=", undefined],
  ["a nested object", z.object({ b: z.number() }), "a.b=1.5", { b: 1.5 }],
  ["a number under a transform", z.int().transform(String), "a=3", 3],
  ["the chosen branch of a union", target, "a.kind=sftp&a.port=22&a.path=x", { kind: "sftp", port: 22 }],
])("reads %s", (_name, field, query, expected) => {
  expect(read(field, query)).toEqual(expected);
});

test("a file field left empty is no file, and fields that the schema lacks are dropped", () => {
  const schema = z.object({ file: z.file().optional() });
  const file = new File(["x"], "list.txt");
  expect(
    readFields(schema, [
      ["file", new File([], "")],
      ["role", "administrator"],
    ]),
  ).toEqual({});
  expect(readFields(schema, [["file", file]]).file).toBe(file);
});

test("a parameter that makes no sense is dropped, and the rest are kept", () => {
  const schema = z.object({ page: z.int().min(1).default(1), status: z.enum(["listed"]).optional(), s: z.string() });
  expect(parseQuery(schema, new URLSearchParams("page=-3&status=bogus&s=x")).data).toEqual({ page: 1, s: "x" });
});

test("messages are plain, stand by their field's name, and yield to a schema's own", () => {
  const schema = z.object({
    name: z.string().min(1),
    speed: z.object({ limit: z.int().max(64), delay: z.number() }),
    hosts: z.array(z.string().min(3, "Too short for a host.")),
  });
  const { error } = schema.safeParse(
    { name: "", speed: { limit: 65, delay: Number.NaN }, hosts: ["abc", "a"] },
    { error: plainMessage },
  );
  expect(fieldMessages(error)).toEqual({
    name: "Fill this in.",
    "speed.limit": "Give 64 or less.",
    "speed.delay": "Give a number.",
    hosts: "Too short for a host.",
  });
});
