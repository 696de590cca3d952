import { defineConfig } from "prisma/config";

// Generating the client needs no native engine, so Prisma is kept from downloading one.
// `prisma migrate` is useless with this setting: scripts/db.mjs writes and checks migrations.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({ schema: "prisma/schema", migrations: { path: "prisma/migrations" } });
