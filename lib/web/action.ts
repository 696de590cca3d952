import { refresh } from "next/cache";
import { unstable_rethrow } from "next/navigation";
import * as z from "zod";
import type { Permission } from "../auth/permissions";
import type { ErrorKind } from "../base/error-kinds";
import { describeProblem, isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import { sentences } from "../pages/edit-result";
import { isRecord } from "../settings/changes";
import { withEditLock } from "./edit-lock";
import { coerceFormValue, formFields } from "./form-data";
import { admit, type Granted, mark } from "./guard";
import type { Href } from "./href";
import { fieldMessages, plainMessage } from "./issues";
import { oncePerCall } from "./once";
import { mergeEdit, type Revision } from "./revision";

export type Tone = "success" | "info" | "warning" | "error";

/** Nothing was done. If the user says yes, the action is called again with `values` added. */
export interface Question {
  title: string;
  message: string;
  label: string;
  values: Values;
}

export interface Outcome<Data = unknown> {
  notice?: string;
  tone?: Tone;
  /** The activity that the notice's Undo reverses. */
  undoId?: number;
  /** A path to go to. The notice is shown there. */
  redirect?: Href;
  question?: Question;
  /** For the client component that called. */
  data?: Data;
}

export type ActionResult<Data = unknown> = ({ ok: true } & Outcome<Data>) | Failure;

interface Failure {
  ok: false;
  kind: ErrorKind;
  notice: string;
  fields: Record<string, string>;
  /** After a conflict: the revision with which to save all the same. */
  revision?: Revision;
}

export type Values = Record<string, unknown>;

/** Its input is a form's fields, if any, overlaid with `values`, among which may be the form's `revision` and a `callId`. */
export type Action<Data = unknown> = (values: Values, form?: FormData) => Promise<ActionResult<Data>>;

/** Something stored that an action edits, so that a save from an old tab overwrites nobody's change. */
interface Edited<Input, Context> {
  /** Saves of one name, for one site, take turns. */
  name: string;
  /** Its revision now, as its form would be given it. Undefined if this input saves nothing. */
  revision(input: Input, context: Context): Revision | undefined | Promise<Revision | undefined>;
  /** Lists of fields that make sense only as a whole. */
  together?: readonly (readonly string[])[];
}

interface Definition<Input extends z.ZodType, Context, Data> {
  input?: Input;
  /** It changes nothing that is on the screen, so the screen is not loaded again. */
  quiet?: boolean;
  edits?: Edited<z.output<Input>, Context>;
  run(input: z.output<Input>, context: Context): Promise<Outcome<Data>>;
}

const OTHERS_KEPT = "Changes made meanwhile to other fields were kept.";

function failure(error: unknown, fromForm: boolean): ActionResult<never> {
  unstable_rethrow(error);
  if (error instanceof z.ZodError) {
    const fields = fieldMessages(error);
    const messages = [...(fromForm ? ["The form needs correcting."] : []), ...new Set(Object.values(fields))];
    return { ok: false, kind: "invalid-input", notice: messages.join(" "), fields };
  }
  if (!isAppError(error)) log.error("action.failed", { error });
  const problem = problemOf(error);
  const notice = describeProblem(problem);
  return { ok: false, kind: problem.kind, notice, fields: problem.field ? { [problem.field]: notice } : {} };
}

function createAction<Input extends z.ZodType, Context, Data>(
  { input, quiet, edits, run }: Definition<Input, Context, Data>,
  enter: (siteId: unknown) => Promise<Context>,
): Action<Data> {
  const schema = input ?? z.object({});
  const parse = async (given: Values): Promise<z.output<Input>> =>
    (await coerceFormValue(schema).parseAsync(given, { error: plainMessage })) as z.output<Input>;

  async function save({ revision: opened, ...typed }: Values, context: Context): Promise<ActionResult<Data>> {
    const parsed = await parse(typed);
    const stored = isRecord(opened) && (await edits?.revision(parsed, context));
    if (!stored) return { ok: true, ...(await run(parsed, context)) };
    const merge = mergeEdit({ opened, typed, stored }, edits?.together);
    if ("conflict" in merge) return { ok: false, kind: "edit-conflict", ...merge.conflict };
    const outcome = await run(await parse(merge.values), context);
    return { ok: true, ...outcome, notice: sentences(outcome.notice, merge.keptOthers && OTHERS_KEPT) };
  }

  const once = oncePerCall<ActionResult<Data>>();
  const action: Action<Data> = async (values, form) => {
    try {
      const { callId, ...given } = { ...(form instanceof FormData ? formFields(form) : {}), ...values };
      const context = await enter(given.siteId);
      // The site is read again inside the lock, since the save before may have changed it.
      const work = (): Promise<ActionResult<Data>> =>
        edits
          ? withEditLock(edits.name, (context as Granted<Permission>).site?.id, async () =>
              save(given, await enter(given.siteId)),
            )
          : save(given, context);
      // A public action runs again, since its answer is a cookie, which is not among the results kept.
      const result = await (context && !quiet && typeof callId === "string" ? once(callId.slice(0, 64), work) : work());
      if (result.ok && !quiet && !result.redirect) refresh();
      return result;
    } catch (error) {
      if (isAppError(error, "preview-outdated")) refresh();
      return failure(error, form !== undefined);
    }
  };
  // With these, a test can make up input for any action, and find the forms that need a revision.
  return Object.assign(action, { input: schema, edits });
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
