import { SIGNATURE_HEADER } from "@/lib/deliver/wordpress/signing";
import { readHookBody } from "@/lib/pipeline/hook";
import { definePublicRoute } from "@/lib/web/route";
import { receivePluginMessage } from "@/lib/wordpress/messages";

export const POST = definePublicRoute({
  async handle({ request: { body, headers } }) {
    const answer = await receivePluginMessage({
      body: await readHookBody(body),
      keyId: headers.get("x-mapwright-key") ?? "",
      signature: headers.get(SIGNATURE_HEADER) ?? "",
    });
    return new Response(answer.body, {
      headers: { "content-type": "application/json", [SIGNATURE_HEADER]: answer.signature },
    });
  },
});
