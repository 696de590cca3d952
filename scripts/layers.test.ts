import { expect, test } from "vitest";
import { layerFaults } from "./layers.mjs";

test.each([
  ["lib/urls/a.ts", 'import { x } from "../store/pages";', "store comes after urls"],
  ["lib/store/a.ts", 'import type { X } from "../http/client";', "http comes after store"],
  ["lib/crawl/deep/a.ts", 'const later = () => import("../../publish/publish");', "publish comes after crawl"],
  ["lib/base/a.ts", 'export { x } from "@/lib/urls/scope";', "urls comes after base"],
  ["lib/pages/a.ts", 'import { cache } from "react";', "nothing of React"],
  ["lib/web/a.tsx", "export const a = <p />;", "nothing of React"],
  ["lib/web/a.ts", 'import { Badge } from "@/components/badge";', "only from lib/"],
  ["lib/auth/a.ts", 'import { cookies } from "next/headers";', "only lib/web knows Next.js"],
  ["lib/inspect/a.ts", 'import { sql } from "../store/pages";', "no database"],
  ["lib/pages/a.ts", 'import { sql } from "../store/database/sql";', "only lib/store runs queries"],
  ["lib/pages/a.ts", 'import type { Rule } from "../generated/prisma/client";', "only lib/store runs queries"],
  ["app/page.tsx", 'import Database from "better-sqlite3";', "only lib/store runs queries"],
  ["lib/pages/a.ts", 'const query = "SELECT id FROM Page";', "SQL belongs in lib/store"],
  ["lib/pages/a.ts", "const where = `p.failure IS NULL`;", "SQL belongs in lib/store"],
  ["components/a.tsx", 'import { save } from "@/app/actions";', "nothing from app/"],
  ["lib/novel/a.ts", "", "give lib/novel a place"],
  ["app/(admin)/page.tsx", 'import { serve } from "@/e2e/support/loopback";', "no test or script"],
])("%s with %s is refused", (file, text, why) => {
  expect(layerFaults({ [file]: text })).toEqual([expect.stringContaining(why)]);
});

test("a ban holds by way of other files, but not for types", () => {
  const sources = {
    "lib/cli/generate.ts": 'import { a } from "../sites/a";',
    "lib/inspect/page.ts": 'import type { A } from "../sites/a";',
    "lib/sites/a.ts": 'import { auth } from "better-auth";',
  };
  expect(layerFaults(sources)).toEqual([
    "lib/cli/generate.ts → lib/sites/a.ts → better-auth: generate has to start quickly",
  ]);
});

test("a circle is found, also through a type", () => {
  const sources = {
    "components/a.tsx": 'import { b } from "./b";',
    "components/b.ts": 'import type { A } from "./a";',
  };
  expect(layerFaults(sources)).toEqual([
    "components/a.tsx → components/b.ts → components/a.tsx: files import each other in a circle",
  ]);
});

test("imports that keep to the layers pass, and quoted code is no import", () => {
  const sources = {
    "lib/web/a.ts": 'import { cookies } from "next/headers"; import { b } from "../deliver/b";',
    "lib/deliver/b.ts": "export const b = `import { NextResponse } from 'next/server';`;",
    "app/(admin)/page.tsx": 'import { a } from "@/lib/web/a"; import { use } from "react";',
  };
  expect(layerFaults(sources)).toEqual([]);
});
