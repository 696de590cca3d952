// The entry point of a reading thread. It parses pages, and opens neither the database nor the network.
import type { HttpResponse } from "../http/client";
import { type ReadContext, readAnswer } from "./read-answer";
import type { Answer, InspectionTask } from "./types";

export interface ThreadTask {
  response: HttpResponse;
  context: ReadContext;
  task: InspectionTask;
}

export default function read({ response, context, task }: ThreadTask): Answer {
  // A Buffer arrives as plain bytes.
  response.body = Buffer.from(response.body.buffer);
  return readAnswer(response, context, task);
}
