// What a clock that ran ahead leaves in the database, and how it is put right.
import { db } from "./database/prisma";
import { sql } from "./database/sql";
import { letOthersIn, write } from "./transaction";

/** Columns that only ever hold a past reading of this machine's clock. Whatever stores a time writes one of them too. */
const READINGS: Record<string, string[]> = {
  Activity: ["at"],
  Crawl: ["startedAt", "updatedAt"],
  Job: ["createdAt", "startedAt", "finishedAt"],
  Receipt: ["at"],
  Schedule: ["countedFrom", "newsCheckedAt"],
  SignInAttempt: ["at"],
  Status: ["observedAt"],
  Version: ["createdAt"],
};

/** The ends of waits. Each keeps the length that it had left. */
const DEADLINES: Record<string, string[]> = {
  Engine: ["retryAt", "notBefore", "pagesAfter", "inspectAfter"],
  Invitation: ["expiresAt"],
  Job: ["runAt"],
};

/** The other times that are capped, not being named `at`, `…At` or `…Since`. A string with a `$` is a path into a JSON column. */
const OTHER_TIMES: Record<string, string[]> = {
  Change: ["dateBefore", "dateAfter"],
  ChangeLog: ["date"],
  Content: ["published$.date", "published$.seenAt"],
  Delivery: ["verification$.at"],
  Page: ["date", "statedModified", "statedPublished", "headerDate", "sitemapDate", "sourceDate"],
  RepeatedBlock: ["until"],
  Schedule: ["countedFrom"],
  Status: ["problem$.retryAt"],
};

const PAST_TIME = /^(at|since)$|(At|Since)$/;

/** It describes bytes that are published, and changes when they are written again. */
const PUBLISHED = "VersionFile";

const BATCH = 5000;

/** The latest time that the clock is known to have shown. */
export function latestClockReading(): number {
  const each = Object.entries(READINGS).flatMap(([table, columns]) =>
    columns.map((column) => `SELECT max(${column}) AS at FROM ${table}`),
  );
  return sql<{ at: number | null }>(`SELECT max(at) AS at FROM (${each.join(" UNION ALL ")})`).get()?.at ?? 0;
}

/** By table. Found by their names, so that a new column is not forgotten. */
function pastTimes(): Map<string, string[]> {
  const times = new Map(Object.entries(OTHER_TIMES));
  const columns = sql<{ owner: string; name: string }>(
    `SELECT t.name AS owner, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
     WHERE t.type = 'table' AND t.name NOT IN ('_migration', ?) AND c.type = 'REAL'`,
  ).all(PUBLISHED);
  for (const { owner, name } of columns) {
    if (PAST_TIME.test(name) && !DEADLINES[owner]?.includes(name))
      times.set(owner, [...(times.get(owner) ?? []), name]);
  }
  return times;
}

function capStatement(table: string, time: string): string {
  const [column, path] = time.split("$");
  const [value, capped] = path
    ? [`${column} ->> '$${path}'`, `json_set(${column}, '$${path}', @now)`]
    : [column, "@now"];
  return `UPDATE "${table}" SET ${column} = ${capped} WHERE ${value} > @now`;
}

async function capInBatches(table: string, times: string[], now: number): Promise<void> {
  const endOfBatch = sql<{ id: number | null }>(
    `SELECT max(id) AS id FROM (SELECT rowid AS id FROM "${table}" WHERE rowid > ? ORDER BY rowid LIMIT ${BATCH})`,
  );
  for (let after = 0, end = endOfBatch.get(0)?.id; end; after = end, end = endOfBatch.get(after)?.id) {
    const started = performance.now();
    const range = { now, after, end };
    await write(() => {
      for (const time of times) sql(`${capStatement(table, time)} AND rowid > @after AND rowid <= @end`).run(range);
    });
    await letOthersIn(started);
  }
}

/** A session that began in the future gets its usual length from now. */
async function restartSessions(now: number): Promise<void> {
  for (const { id, createdAt, expiresAt } of await db().session.findMany({
    where: { createdAt: { gt: new Date(now) } },
  })) {
    const data = { createdAt: new Date(now), expiresAt: new Date(now + expiresAt.getTime() - createdAt.getTime()) };
    await db().session.updateMany({ where: { id }, data });
  }
}

/** Whatever is recorded as having happened after `now` is taken to have happened then. */
export async function moveTimesBack(now: number): Promise<void> {
  const tables = [...pastTimes()];
  for (const [table, times] of tables) if (!READINGS[table]) await capInBatches(table, times, now);
  await restartSessions(now);
  // Last and together: until this commits, the next look at the clock starts the repair again.
  await write(() => {
    const ahead = latestClockReading() - now;
    for (const [table, columns] of Object.entries(DEADLINES)) {
      for (const end of columns)
        sql(`UPDATE ${table} SET ${end} = max(@now, ${end} - @ahead) WHERE ${end} > @now`).run({ now, ahead });
    }
    sql("UPDATE Alert SET sent = (SELECT json_group_object(key, min(value, ?)) FROM json_each(sent))").run(now);
    for (const [table, times] of tables)
      if (READINGS[table]) for (const time of times) sql(capStatement(table, time)).run({ now });
  });
}
