// The entry point of a reading thread. It parses pages, and opens neither the database nor the network.
import { parentPort } from "node:worker_threads";
import { readAnswer } from "./read-answer";
import type { FromThread, ToThread } from "./threads";
import type { InspectionContext } from "./types";

const contexts = new Map<number, InspectionContext>();

function reply(message: FromThread): void {
  parentPort?.postMessage(message);
}

parentPort?.on("message", (message: ToThread) => {
  const context = contexts.get(message.crawl);
  if (message.kind === "open") contexts.set(message.crawl, message.context);
  else if (message.kind === "close") contexts.delete(message.crawl);
  else if (context) {
    const { id, response, task } = message;
    // A Buffer arrives as plain bytes.
    response.body = Buffer.from(response.body.buffer);
    try {
      reply({ id, answer: readAnswer(response, context, task) });
    } catch (error) {
      reply({ id, error });
    }
  }
});
