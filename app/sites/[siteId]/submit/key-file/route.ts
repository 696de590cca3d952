import { defineRoute } from "@/lib/web/route";

export const GET = defineRoute({
  permission: "site.view",
  handle: ({ site: { indexNowKey } }) =>
    new Response(indexNowKey, {
      headers: {
        "content-type": "text/plain; charset=utf-8",
        "content-disposition": `attachment; filename="${indexNowKey}.txt"`,
      },
    }),
});
