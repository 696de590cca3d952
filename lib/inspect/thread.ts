// The entry point of an inspecting thread. It fetches and parses, and never opens the database.
import { parentPort } from "node:worker_threads";
import { createClient, type HttpClient } from "../http/client";
import { inspectPage } from "./inspect";
import type { FromThread, ToThread } from "./threads";
import type { InspectionContext } from "./types";

const crawls = new Map<number, { context: InspectionContext; client: HttpClient }>();

function reply(message: FromThread): void {
  parentPort?.postMessage(message);
}

parentPort?.on("message", (message: ToThread) => {
  const crawl = crawls.get(message.crawl);
  if (message.kind === "open") {
    crawls.set(message.crawl, { context: message.context, client: createClient(message.context.client) });
  } else if (message.kind === "close") {
    crawls.delete(message.crawl);
    void crawl?.client.close();
  } else if (crawl) {
    const { id } = message;
    inspectPage(crawl.client, crawl.context, message.task).then(
      (inspection) => reply({ id, inspection }),
      (error: unknown) => reply({ id, error }),
    );
  }
});
