import { readiness } from "@/lib/jobs/readiness";
import { definePublicRoute } from "@/lib/web/route";

export const GET = definePublicRoute({
  handle() {
    const state = readiness();
    return Response.json(state, {
      status: state.status === "ok" ? 200 : 503,
      headers: { "cache-control": "no-store" },
    });
  },
});
