import * as z from "zod";
import { AppError } from "../../base/errors";
import { formatBytes } from "../../base/words";
import { HOOK_BODY_LIMIT, readHookBody } from "../../pipeline/hook";
import { coerceFormValue } from "../form-data";

/** Unlike a screen, the API forgives no unknown field: a misspelt filter must not quietly match everything. */
export function parseStrictly<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  throw new z.ZodError(
    error.issues.flatMap((issue): z.core.$ZodIssue[] => {
      if (issue.code !== "unrecognized_keys") return [issue.path.length > 0 ? issue : { ...issue, path: ["body"] }];
      return issue.keys.map((key) => ({ ...issue, path: [...issue.path, key], message: "There is no such field." }));
    }),
  );
}

export function readQuery<Schema extends z.ZodType>(schema: Schema, request: Request): z.output<Schema> {
  const fields = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  return parseStrictly(coerceFormValue(schema), Object.fromEntries(fields));
}

function parseJson(text: string): unknown {
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch {
    throw new AppError("invalid-json");
  }
}

export async function readBody<Schema extends z.ZodType>(schema: Schema, request: Request): Promise<z.output<Schema>> {
  const bytes = await readHookBody(request.body);
  if (bytes.length > HOOK_BODY_LIMIT) {
    const message = `The body is over ${formatBytes(HOOK_BODY_LIMIT)}.`;
    throw new AppError("body-too-large", { message, remedy: "Split it into several requests." });
  }
  return parseStrictly(schema, parseJson(new TextDecoder().decode(bytes).trim()));
}
