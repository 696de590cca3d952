import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { PrismaClient } from "../generated/prisma/client";
import { beginWrite, connection, takeTurn } from "./connection";
import { write } from "./sql";

type StockAdapter = SqlDriverAdapter & { client: { close(): void } };

/** Runs one query outside any transaction that another caller has open. */
async function alone<T>(query: SqlQuery, run: () => Promise<T>): Promise<T> {
  // The stock adapter does its work before it first awaits, so a write is over when `write` commits.
  if (!/^\s*SELECT\b/i.test(query.sql)) return (await write(() => [run()] as const))[0];
  const release = await takeTurn();
  return run().finally(release);
}

/**
 * The stock adapter lets any query run inside whichever transaction is open, so that a rollback can erase an unrelated
 * write, and it opens a connection of its own. This one uses the process's connection and waits its turn.
 */
class SharedSqlite extends PrismaBetterSqlite3 {
  override async connect(): Promise<SqlDriverAdapter> {
    const adapter = (await super.connect()) as StockAdapter;
    const { sqlite } = connection();
    adapter.client.close();
    const client = { prepare: (text: string) => sqlite.prepare(text).safeIntegers(), close: () => {} };
    adapter.client = client;
    const queryRaw = adapter.queryRaw.bind(adapter);
    const executeRaw = adapter.executeRaw.bind(adapter);
    adapter.queryRaw = (query) => alone(query, () => queryRaw(query));
    adapter.executeRaw = (query) => alone(query, () => executeRaw(query));
    adapter.startTransaction = async (): Promise<Transaction> => {
      const release = await beginWrite();
      // Prisma sends COMMIT or ROLLBACK itself; one that failed must not leave the transaction open.
      const end = async (): Promise<void> => {
        if (sqlite.inTransaction) sqlite.exec("ROLLBACK");
        release();
      };
      const { provider, adapterName } = adapter;
      const options = { usePhantomQuery: false };
      return { provider, adapterName, options, queryRaw, executeRaw, commit: end, rollback: end };
    };
    return adapter;
  }
}

/** Prisma, for the app's queries. Inside `$transaction` use only its `tx`, and never await the network. */
export function db(): PrismaClient {
  const own = connection();
  own.prisma ??= new PrismaClient({
    adapter: new SharedSqlite({ url: ":memory:" }),
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });
  return own.prisma as PrismaClient;
}
