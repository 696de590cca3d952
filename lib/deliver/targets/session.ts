import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { AppError } from "../../base/errors";
import { isSiteGone } from "../../store/site-deletion";
import type { Owner } from "../ownership/owner";
import type { Target, TargetOptions } from "./target";

/** The target, with `check` run before each read and write. */
function guarded(target: Target, check: () => void): Target {
  const checked = async <T>(work: () => Promise<T>): Promise<T> => {
    check();
    return work();
  };
  // A local folder is read and written synchronously, so without a pause no abort could arrive between two files.
  const afterPause = <T>(work: () => Promise<T>): Promise<T> => nextTurn().then(() => checked(work));
  return {
    ...target,
    read: (name) => afterPause(() => target.read(name)),
    async stage(upload) {
      const putInPlace = await afterPause(() => target.stage(upload));
      return () => checked(putInPlace);
    },
    remove: (name) => checked(() => target.remove(name)),
  };
}

/** Lends a target to `work`, and closes it afterwards. It stops when the signal fires, or the site is deleted. */
export async function withTarget<T>(
  { owner, signal: given }: { owner: Owner; signal?: AbortSignal },
  open: (options: TargetOptions) => Promise<Target>,
  work: (target: Target) => Promise<T>,
): Promise<T> {
  const { site, newDraftName } = owner;
  // A signal of its own, so that the adapters' listeners go when this delivery does.
  const controller = new AbortController();
  const { signal } = controller;
  const abort = (): void => controller.abort(given?.reason);
  function check(): void {
    given?.throwIfAborted();
    if (!isSiteGone(site.id)) return;
    throw new AppError("no-such-site", { message: "The site has been deleted.", remedy: "Nothing more is delivered." });
  }

  check();
  given?.addEventListener("abort", abort);
  let target: Target | undefined;
  try {
    // Looking up a host's name can't be interrupted, so it is not waited for.
    const aborted = once(signal, "abort").then(() => undefined);
    target = await Promise.race([open({ signal, newDraftName }), aborted]);
    if (!target) throw signal.reason;
    return await work(guarded(target, check));
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    given?.removeEventListener("abort", abort);
    await target?.close();
  }
}
