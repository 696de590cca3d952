import { beforeEach, describe, expect, test, vi } from "vitest";
import { createAccount, giveTwoFactor } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { entryFiles, readSource, routeOf } from "@/e2e/support/entry-points";
import { cookieName } from "@/lib/auth/sessions";
import { createToken } from "@/lib/auth/tokens";
import { setTwoFactorRequired } from "@/lib/auth/two-factor-policy";
import { AppError } from "@/lib/base/errors";
import { ensureSite } from "@/lib/sites/site";

const visitor = vi.hoisted(() => ({ token: undefined, apiToken: undefined, admitted: false }));

vi.mock("next/headers", () => ({
  headers: async () => new Headers(),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: visitor.token } : undefined) }),
}));

// The real check runs, and the request stops there: no handler crawls, deletes or sends anything.
vi.mock("@/lib/web/guard", async (original) => {
  const guard = await original();
  const admit = async (...request) => {
    await guard.admit(...request);
    visitor.admitted = true;
    throw new AppError("must-wait");
  };
  return { ...guard, admit };
});

const PUBLIC = [
  "page /invitation/[token]",
  "page /lost-password",
  "page /setup",
  "page /sign-in",
  ...["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) => `route /api/v1/[...unknown] ${method}`),
  "route /api/v1/openapi.json GET",
  "route /healthz GET",
  "route /hooks/[publicId] POST",
  "route /hooks/wordpress POST",
  "route /r/[token] GET",
  "route /s/[publicId]/[name] GET",
  "action /invitation/[token] choosePassword",
  "action /lost-password askForLink",
  "action /setup setUp",
  "action /sign-in signIn",
];

/** A viewer's only actions. Each concerns their own account, checks each site that it is given, or only previews. */
const FOR_VIEWERS = [
  "action components/admin saveRowsPerPage",
  "action components/admin saveScreenOptions",
  "action components/admin signOut",
  "action components/admin sitesToSwitchTo",
  "action components/admin undo",
  "action /profile changePassword",
  "action /profile endOtherSessions",
  "action /profile saveProfile",
  "action components/users addToken",
  "action components/users changeTwoFactor",
  "action components/users confirmTwoFactor",
  "action components/users removeToken",
  "action /sites actOnSites",
  "action /sites tagSites",
  "action components/check testRobots",
  "action components/files previewAgain",
];

// Written out, not read from lib/auth, so that a change there has to be made here too.
const ROLES_WITH = {
  administrator: /./,
  editor: /^(any-session|signed-in|urls\.edit|site\.(view|crawl|publish|submit|settings))$/,
  viewer: /^(any-session|signed-in|site\.view)$/,
};
const FOR_ADMINISTRATORS = new RegExp(
  [
    /^\w+ \/(users|settings|restore|sites\/(new|defaults))\b/,
    /\/settings\/(delete|move)\b| (saveAccessSettings|savePublicUrl)$/,
    / (answerForSites|saveSiteDefaults|applySiteDefaults)$/,
    / (restore|saveDelivery|testDelivery|replaceFiles|forgetKey|addAddress|addAccountForSite|linkAccount)$/,
    / (makePairingCode|unpairPlugin)$|\/wordpress\/pairing /,
    /\/delivery PATCH$|\/delivery\/(test|replace|host-key) |\/engines\/(accounts|indexnow-key|\[id\] DELETE)|\/restore POST$/,
    / (createSite|startSample|addAccount|replaceKey|testAccount|removeAccount|saveAddresses)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const ROUTE_CONFIG = /^(dynamic|runtime|maxDuration)$/;

const entries = [];
for (const [kind, files] of Object.entries(entryFiles)) {
  for (const file of files) {
    for (const [name, handler] of Object.entries(await import(/* @vite-ignore */ `@/${file}`))) {
      if (ROUTE_CONFIG.test(name)) continue;
      const id = [kind, routeOf(file), name].join(" ").replace(/ default$/, "");
      entries.push({ id, kind, name, handler, permission: handler.permission });
    }
  }
}
const guarded = entries.filter(({ permission }) => permission !== "public");
const ids = (list) => list.map(({ id }) => id).sort();

/** "admitted", or the way in which it was refused. */
async function call({ kind, name, handler }, siteId) {
  const params = Promise.resolve({ siteId: String(siteId) });
  const headers = visitor.apiToken ? { authorization: `Bearer ${visitor.apiToken}` } : {};
  visitor.admitted = false;
  const outcomes = {
    action: async () => (await handler({ siteId })).kind,
    route: async () => (await handler(new Request("http://localhost/", { method: name, headers }), { params })).status,
    layout: () => handler({ params }).catch((error) => error.digest),
    page: () => handler({ params, searchParams: Promise.resolve({}) }).catch((error) => error.digest),
  };
  const outcome = await outcomes[kind]();
  return visitor.admitted ? "admitted" : String(outcome);
}

test("every page, layout, route and action is made by a wrapper, and only the named ones are public", () => {
  expect(entries.length).toBeGreaterThan(50);
  expect(ids(entries.filter(({ permission }) => !permission))).toEqual([]);
  expect(ids(entries.filter(({ permission }) => permission === "public"))).toEqual(PUBLIC.toSorted());
  // An action declared inside a function would not be among the exports.
  expect(entryFiles.action.filter((file) => readSource(file).lastIndexOf("use server") !== 1)).toEqual([]);
});

test("each asks for enough: a site's permission under a site, an editor to change, an administrator for their areas", () => {
  const changing = guarded.filter(
    ({ kind, name }) => kind === "action" || (kind === "route" && !/GET|HEAD/.test(name)),
  );
  expect(ids(changing.filter(({ permission }) => ROLES_WITH.viewer.test(permission)))).toEqual(FOR_VIEWERS.toSorted());
  expect(ids(guarded.filter(({ id, permission }) => id.includes("[siteId]") && permission === "signed-in"))).toEqual(
    [],
  );
  expect(
    ids(guarded.filter(({ id, permission }) => FOR_ADMINISTRATORS.test(id) && ROLES_WITH.editor.test(permission))),
  ).toEqual([]);
});

describe("the matrix", () => {
  freshDataFolder();
  let own: number;
  let other: number;
  beforeEach(async () => {
    const addSite = async (origin) => (await ensureSite({ origin, url: `${origin}/`, homePath: "/" })).id;
    [own, other] = [await addSite("https://own.test"), await addSite("https://other.test")];
  });

  test.each([undefined, "forged.token"])("a visitor with the cookie %s is refused everywhere", async (token) => {
    await createAccount("administrator");
    Object.assign(visitor, { token, apiToken: token });
    for (const entry of guarded) {
      expect.soft(await call(entry, own), entry.id).toMatch(/^(signed-out|401|NEXT_REDIRECT;\w+;\/sign-in.*)$/);
    }
  });

  test("a session opens nothing of the API, and an API token nothing else", async () => {
    const user = await createAccount("administrator");
    const apiToken = await createToken(user, "Test");
    for (const entry of guarded) {
      const inApi = entry.id.startsWith("route /api/");
      Object.assign(visitor, { token: inApi ? user.token : undefined, apiToken: inApi ? undefined : apiToken });
      expect.soft(await call(entry, own), entry.id).toMatch(/^(signed-out|401|NEXT_REDIRECT;\w+;\/sign-in.*)$/);
    }
  });

  test("while two-factor sign-in is required, a session without it opens only its set-up and signing out", async () => {
    const [without, secured] = [await createAccount("administrator"), await createAccount("administrator")];
    const apiToken = await createToken(without, "Test");
    await giveTwoFactor(secured);
    await setTwoFactorRequired(true, secured.id);
    const open = [];
    for (const entry of guarded) {
      Object.assign(visitor, { token: secured.token, apiToken });
      expect.soft(await call(entry, own), entry.id).toBe("admitted");
      if (entry.id.startsWith("route /api/")) continue;
      visitor.token = without.token;
      const outcome = await call(entry, own);
      if (outcome === "admitted") open.push(entry);
      else expect.soft(outcome, entry.id).toMatch(/^(two-factor-required|403|NEXT_REDIRECT;\w+;\/two-factor.*)$/);
    }
    expect(ids(open)).toEqual([
      "action components/admin signOut",
      "action components/users changeTwoFactor",
      "action components/users confirmTwoFactor",
      "page /two-factor",
    ]);
  });

  test.each(Object.keys(ROLES_WITH))("the %s is let in exactly where the role and the site allow", async (role) => {
    const user = await createAccount(role, [own]);
    Object.assign(visitor, { token: user.token, apiToken: await createToken(user, "Test") });
    const refused = /^(not-allowed|no-such-site|403|404|NEXT_HTTP_ERROR_FALLBACK;404)$/;
    for (const entry of guarded) {
      const allowed = ROLES_WITH[role].test(entry.permission);
      const anywhere = allowed && (role === "administrator" || /^(any-session|signed-in)$/.test(entry.permission));
      const elsewhere = await call(entry, other);
      expect.soft(await call(entry, own), `${entry.id}, own site`).toMatch(allowed ? /^admitted$/ : refused);
      expect.soft(elsewhere, `${entry.id}, another's site`).toMatch(anywhere ? /^admitted$/ : refused);
      if (!anywhere) expect.soft(await call(entry, 999), `${entry.id}, no such site`).toBe(elsewhere);
    }
  });
});
