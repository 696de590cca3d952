import * as z from "zod";
import { readHookBody, receiveHook } from "@/lib/pipeline/hook";
import { definePublicRoute } from "@/lib/web/route";

export const POST = definePublicRoute({
  params: z.object({ publicId: z.string() }),
  search: z.object({ token: z.string().optional() }),
  async handle({ request: { body, headers }, params, search }) {
    const signature = headers.get("x-mapwright-signature") ?? headers.get("x-hub-signature-256");
    const answer = await receiveHook({ ...params, ...search, signature, body: await readHookBody(body) });
    return Response.json(answer.body, { status: answer.status });
  },
});
