// `check` fails when the schema and the migrations disagree; `new NAME` writes the difference as a migration.
import fs from "node:fs";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

const MIGRATIONS = "prisma/migrations";
const SCHEMA = "prisma/schema";
const read = (file) => fs.readFileSync(file, "utf8");

/** The engine hands whole scripts to `executeRaw`, which takes one statement. */
class ShadowDatabase extends PrismaBetterSqlite3 {
  async connectToShadowDb() {
    const connection = await super.connectToShadowDb();
    const executeOne = connection.executeRaw.bind(connection);
    connection.executeRaw = (query) =>
      query.args.length > 0 ? executeOne(query) : connection.executeScript(query.sql).then(() => 0);
    return connection;
  }
}

async function startEngine(files) {
  const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
  const { instance } = await WebAssembly.instantiate(fs.readFileSync(wasm), { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  const adapter = bindMigrationAwareSqlAdapterFactory(new ShadowDatabase({ url: ":memory:" }));
  const datamodels = files.map(({ path, content }) => [path, content]);
  return bindings.SchemaEngine.new({ datamodels }, () => {}, adapter);
}

async function diff() {
  const files = fs.readdirSync(SCHEMA).map((path) => ({ path, content: read(`${SCHEMA}/${path}`) }));
  const migrationDirectories = fs
    .readdirSync(MIGRATIONS)
    .filter((name) => /^\d/.test(name))
    .sort()
    .map((path) => ({
      path,
      migrationFile: {
        path: "migration.sql",
        content: { tag: "ok", value: read(`${MIGRATIONS}/${path}/migration.sql`) },
      },
    }));
  const lockfile = { path: "migration_lock.toml", content: 'provider = "sqlite"' };
  return (await startEngine(files)).diff({
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
    from: { tag: "migrations", baseDir: MIGRATIONS, shadowDbInitScript: "", migrationDirectories, lockfile },
    to: { tag: "schemaDatamodel", files },
  });
}

const [command, name = ""] = process.argv.slice(2);
if (command !== "check" && !(command === "new" && /^\w+$/.test(name))) {
  console.error("Usage: npm run db:check | npm run db:new NAME");
  process.exit(2);
}
const { exitCode, stdout: sql } = await diff();
if (exitCode === 0) {
  console.log("The migrations match the schema.");
} else if (command === "check") {
  console.error(`The schema has changes with no migration. Run: npm run db:new NAME\n\n${sql}`);
  process.exitCode = 1;
} else {
  const folder = `${MIGRATIONS}/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  fs.mkdirSync(folder);
  fs.writeFileSync(`${folder}/migration.sql`, sql);
  console.log(`Wrote ${folder}/migration.sql`);
}
