import { letOthersIn, write } from "../transaction";
import { sql } from "./sql";

/** Runs a statement that has a LIMIT, one short transaction after another, until it changes no more rows. */
export async function repeatUntilDone(statement: string, ...values: unknown[]): Promise<void> {
  for (;;) {
    const started = performance.now();
    if ((await write(() => sql(statement).run(...values))).changes === 0) return;
    await letOthersIn(started);
  }
}
