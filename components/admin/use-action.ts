import { unstable_rethrow, useRouter } from "next/navigation";
import { startTransition, useSyncExternalStore, useTransition } from "react";
import type { Action, ActionResult, Outcome, Values } from "@/lib/web/action";
import { showFlash } from "./flash-store";
import { ask } from "./question";

const UNREACHABLE: ActionResult<never> = {
  ok: false,
  kind: "unreachable",
  notice: "Mapwright did not respond. Check your connection and try again; if it goes on, reload the page.",
  fields: {},
};

const FILE_CHANGED: ActionResult<never> = {
  ok: false,
  kind: "invalid-input",
  notice: "The file has changed or moved since you chose it. Choose it again.",
  fields: {},
};

const DECLINED: ActionResult<never> = { ok: false, kind: "invalid-input", notice: "", fields: {} };

type Run = <Data>(action: Action<Data>, values?: Values, form?: FormData) => Promise<ActionResult<Data>>;

function pathOf(address: string): string {
  return new URL(address, location.href).pathname;
}

/** Not `randomUUID`, which browsers offer only over https. */
function newCallId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** A browser fails to send a file that was edited after it was chosen, which would pass for a network cut for ever. */
async function canReadFiles(form: FormData | undefined): Promise<boolean> {
  const reads = [...(form?.values() ?? [])].map((value) => value instanceof File && value.arrayBuffer());
  return (await Promise.allSettled(reads)).every(({ status }) => status === "fulfilled");
}

/** Calls an action, shows its notice and follows its redirect. Use it inside a transition or a form's action. */
export function useActionCall(): Run {
  const router = useRouter();
  const call: Run = async (action, values = {}, form = undefined) => {
    const result = !(await canReadFiles(form))
      ? FILE_CHANGED
      : await action({ ...values, callId: newCallId() }, form).catch((error: unknown) => {
          unstable_rethrow(error);
          return UNREACHABLE;
        });
    const question = result.ok && result.question;
    if (question) return (await ask(question)) ? call(action, { ...values, ...question.values }, form) : DECLINED;
    const { redirect, tone = "success", undoId } = result.ok ? result : ({ tone: "error" } as Outcome);
    if (result.notice) showFlash({ text: result.notice, tone, undoId, path: pathOf(redirect ?? "") });
    else if (redirect) showFlash(undefined);
    else showFlash((shown) => (shown?.tone === "error" ? undefined : shown));
    if (redirect) {
      startTransition(() => {
        const samePage = pathOf(redirect) === location.pathname;
        router.push(redirect);
        if (samePage) router.refresh();
      });
    }
    return result;
  };
  return call;
}

/** Calls actions from outside a form. `pending` lasts until the screen is up to date. */
export function useAction(): { run: Run; pending: boolean } {
  const call = useActionCall();
  const [pending, startPending] = useTransition();
  const run: Run = (action, values) =>
    new Promise((resolve) => startPending(async () => resolve(await call(action, values))));
  return { run, pending };
}

const never = (): (() => void) => () => {};

/** Props that keep a button from being pressed before its script has loaded, when the press would be lost. */
export function useLoadingProps(): { disabled?: true; "data-loading"?: true } {
  const loaded = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return loaded ? {} : { disabled: true, "data-loading": true };
}
