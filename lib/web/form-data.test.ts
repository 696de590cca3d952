import { expect, test } from "vitest";
import * as z from "zod";
import { coerceFormValue, formFields, parseQuery } from "./form-data";
import { fieldMessages, plainMessage } from "./issues";

function readFields(schema, fields) {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  return coerceFormValue(schema).parse(formFields(form));
}
const read = (field, query) => readFields(z.object({ a: field }), new URLSearchParams(query)).a;
const target = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("folder"), path: z.string() }),
  z.object({ kind: z.literal("sftp"), port: z.int() }),
]);

test.each([
  ["a number", z.int(), "a=12", 12],
  ["an empty number that may be null", z.int().nullable().default(5), "a=", null],
  ["a number with a default that is not on the form", z.int().default(5), "", 5],
  ["digits meant as text", z.string(), "a=007", "007"],
  ["a ticked box after the hidden field before it", z.boolean(), "a=false&a=true", true],
  ["a box that is not ticked", z.boolean(), "", false],
  ["an optional box that is not on the form", z.boolean().optional(), "", undefined],
  ["a list of ticks", z.array(z.int()), "a=&a=1&a=2", [1, 2]],
  ["a list with every tick removed", z.array(z.int()).default([1]), "a=", []],
  ["lines", z.array(z.string()), "a=+x+%0D%0A%0D%0Ay%0A", ["x", "y"]],
  ["a drop-down's empty choice", z.enum(["x"]).optional(), "a=", undefined],
  ["one tick", z.array(z.int()), "a=7", [7]],
  ["a list that is not on the form", z.array(z.int()), "", []],
  ["an optional list that is not on the form", z.array(z.int()).optional(), "", undefined],
  ["a list with a default that is not on the form", z.array(z.int()).default([1]), "", [1]],
  ["an unticked box that is on by default", z.boolean().default(true), "a=false", false],
  ["a box that is on by default and not on the form", z.boolean().default(true), "", true],
  ["emptied text that has a default", z.string().default("x"), "a=", ""],
  ["emptied text that is optional", z.string().optional(), "a=", ""],
  ["text that is not on the form", z.string().default("x"), "", "x"],
  ["a password of spaces", z.string(), "a=++", "  "],
  ["a textarea's line ends", z.string(), "a=x%0D%0Ay", "x\ny"],
  ["a number that may be null", z.int().nullable().default(5), "a=0", 0],
  ["a number that may be null and is not on the form", z.int().nullable().default(5), "", 5],
  ["an empty choice that may be null", z.enum(["x"]).nullable(), "a=", null],
  ["an optional object that is not on the form", z.object({ b: z.int().default(1) }).optional(), "", undefined],
  ["no indexed field", z.array(z.int()), "a[999999999]=1", []],
  ["a nested object", z.object({ b: z.number() }), "a.b=1.5", { b: 1.5 }],
  ["a number under a transform", z.int().transform((n) => n + 1), "a=3", 4],
  ["the chosen branch of a union", target, "a.kind=sftp&a.port=22&a.path=x", { kind: "sftp", port: 22 }],
])("reads %s", (_name, field, query, expected) => {
  expect(read(field, query)).toEqual(expected);
});

test.each([
  [z.int(), "a=", "Give a number."],
  [z.int().default(5), "a=+", "Give a number."],
  [z.int().default(5), "a=many", "Give a number."],
  [z.int().nullable(), "a=many", "Give a number."],
  [z.array(z.int()), "a=1&a=many", "Give a number."],
  [z.array(z.int()).min(1), "a=", "Choose at least one."],
  [z.string().min(1), "a=", "Fill this in."],
])("refuses a wrong field (%#)", (field, query, message) => {
  const fields = formFields(new URLSearchParams(query));
  const { error } = coerceFormValue(z.object({ a: field })).safeParse(fields, { error: plainMessage });
  expect(fieldMessages(error)).toEqual({ a: message });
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
  expect(readFields(schema, [["file", new File([], "undefined")]])).toEqual({});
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
