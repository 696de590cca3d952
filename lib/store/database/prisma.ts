import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlDriverAdapterFactory, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { PrismaClient } from "../../generated/prisma/client";
import { BUSY_LIMIT, beginWrite, connection, databaseFile, takeTurn } from "./connection";

/**
 * Wraps the stock adapter, which would run any query inside whichever transaction is open, so that a rollback could
 * erase an unrelated write. Here each query and each transaction waits its turn.
 */
function serialized(stock: SqlDriverAdapter): SqlDriverAdapter {
  const { provider, adapterName } = stock;

  async function begin(): Promise<void> {
    try {
      await stock.executeScript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
    } finally {
      await stock.executeScript(`PRAGMA busy_timeout = ${BUSY_LIMIT}`);
    }
  }

  async function startTransaction(): Promise<Transaction> {
    const release = await beginWrite(begin);
    async function rollback(): Promise<void> {
      try {
        await stock.executeScript("ROLLBACK");
      } catch {
        // SQLite has already rolled back by itself, as it does when the disk is full.
      }
      release();
    }
    async function commit(): Promise<void> {
      try {
        await stock.executeScript("COMMIT");
        release();
      } catch (error) {
        await rollback();
        throw error;
      }
    }
    return {
      provider,
      adapterName,
      // Tells Prisma to leave COMMIT and ROLLBACK to the two functions below.
      options: { usePhantomQuery: true },
      queryRaw: (query) => stock.queryRaw(query),
      executeRaw: (query) => stock.executeRaw(query),
      commit,
      rollback,
    };
  }

  async function alone<T>(query: SqlQuery, run: () => Promise<T>): Promise<T> {
    if (/^\s*SELECT\b/i.test(query.sql)) {
      const release = await takeTurn();
      return run().finally(release);
    }
    const transaction = await startTransaction();
    const result = await run().catch(async (error: unknown) => {
      await transaction.rollback();
      throw error;
    });
    await transaction.commit();
    return result;
  }

  return {
    provider,
    adapterName,
    queryRaw: (query) => alone(query, () => stock.queryRaw(query)),
    executeRaw: (query) => alone(query, () => stock.executeRaw(query)),
    executeScript: (script) => stock.executeScript(script),
    startTransaction,
    dispose: () => stock.dispose(),
  };
}

/** Prisma has a connection of its own: its transactions span awaits, and no prepared statement may see into them. */
function adapterFactory(): SqlDriverAdapterFactory {
  const own = connection();
  const factory = new PrismaBetterSqlite3({ url: databaseFile(), timeout: BUSY_LIMIT, fileMustExist: true });
  return {
    provider: factory.provider,
    adapterName: factory.adapterName,
    async connect() {
      const stock = await factory.connect();
      own.closePrisma = () => void stock.dispose();
      await stock.executeScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL");
      return serialized(stock);
    },
  };
}

/** Prisma Client. Inside `$transaction` use only its `tx`, and never await the network. */
export function db(): PrismaClient {
  const own = connection();
  own.prisma ??= new PrismaClient({
    adapter: adapterFactory(),
    transactionOptions: { maxWait: BUSY_LIMIT, timeout: BUSY_LIMIT },
  });
  return own.prisma as PrismaClient;
}
