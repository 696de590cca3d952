import { refresh } from "next/cache";
import { unstable_rethrow } from "next/navigation";
import * as z from "zod";
import type { Permission } from "../auth/permissions";
import type { ErrorKind } from "../base/error-kinds";
import { describeProblem, isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import { coerceFormValue, formFields } from "./form-data";
import { admit, type Granted, mark } from "./guard";
import type { Href } from "./href";
import { fieldMessages, plainMessage } from "./issues";

export type Tone = "success" | "info" | "warning" | "error";

export interface Outcome<Data = unknown> {
  notice?: string;
  tone?: Tone;
  /** The activity that the notice's Undo reverses. */
  undoId?: number;
  /** A path to go to. The notice is shown there. */
  redirect?: Href;
  /** For the client component that called. */
  data?: Data;
}

export type ActionResult<Data = unknown> =
  ({ ok: true } & Outcome<Data>) | { ok: false; kind: ErrorKind; notice: string; fields: Record<string, string> };

export type Values = Record<string, unknown>;

/** Its input is a form's fields, if any, overlaid with `values`. */
export type Action<Data = unknown> = (values: Values, form?: FormData) => Promise<ActionResult<Data>>;

interface Definition<Input extends z.ZodType, Context, Data> {
  input?: Input;
  /** It changes nothing that is on the screen, so the screen is not loaded again. */
  quiet?: boolean;
  run(input: z.output<Input>, context: Context): Promise<Outcome<Data>>;
}

function failure(error: unknown, fromForm: boolean): ActionResult<never> {
  unstable_rethrow(error);
  if (error instanceof z.ZodError) {
    const fields = fieldMessages(error);
    const sentences = [...(fromForm ? ["The form needs correcting."] : []), ...new Set(Object.values(fields))];
    return { ok: false, kind: "invalid-input", notice: sentences.join(" "), fields };
  }
  if (!isAppError(error)) log.error("action.failed", { error });
  const problem = problemOf(error);
  const notice = describeProblem(problem);
  return { ok: false, kind: problem.kind, notice, fields: problem.field ? { [problem.field]: notice } : {} };
}

function createAction<Input extends z.ZodType, Context, Data>(
  { input, quiet, run }: Definition<Input, Context, Data>,
  enter: (siteId: unknown) => Promise<Context>,
): Action<Data> {
  const schema = input ?? z.object({});
  const action: Action<Data> = async (values, form) => {
    try {
      const given = { ...(form instanceof FormData ? formFields(form) : {}), ...values };
      const context = await enter(given.siteId);
      const parsed = await coerceFormValue(schema).parseAsync(given, { error: plainMessage });
      const outcome = await run(parsed as z.output<Input>, context);
      if (!quiet && !outcome.redirect) refresh();
      return { ok: true, ...outcome };
    } catch (error) {
      if (isAppError(error, "preview-outdated")) refresh();
      return failure(error, form !== undefined);
    }
  };
  // With its schema, a test can make up input for any action.
  return Object.assign(action, { input: schema });
}

/** A server action. A site's permission is checked against the `siteId` among its values. */
export function defineAction<P extends Permission, Input extends z.ZodType, Data = undefined>(
  definition: Definition<Input, Granted<P>, Data> & { permission: P },
): Action<Data> {
  const { permission } = definition;
  return mark(
    createAction(definition, (siteId) => admit(permission, siteId)),
    permission,
  );
}

/** An action that needs no session. */
export function definePublicAction<Input extends z.ZodType, Data = undefined>(
  definition: Definition<Input, undefined, Data>,
): Action<Data> {
  return mark(
    createAction(definition, async () => undefined),
    "public",
  );
}
