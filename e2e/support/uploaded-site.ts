import { onTestFinished } from "vitest";
import { PASSWORD } from "./servers/storage";
import { addSite, deliverBy } from "./versions";

/** The problem that `work` fails with, or the kind "none". */
export const failure = (work) =>
  work.then(
    () => ({ kind: "none" }),
    (error) => error.problem ?? Promise.reject(error),
  );

/** A site that is delivered to a server which is started for this test alone. */
export async function siteOnOwnServer(program, options = {}, secret = { password: PASSWORD }) {
  const server = await program.start(options);
  onTestFinished(server.stop);
  const folder = await server.newFolder();
  const method = { ...server.method(), path: folder.path };
  return { server, folder, method, site: await deliverBy(await addSite(), method, { secret }) };
}
