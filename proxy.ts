import { randomBytes } from "node:crypto";
import { type NextRequest, NextResponse } from "next/server";
import { isSameOrigin } from "@/lib/web/origin";
import { PATH_HEADER } from "@/lib/web/screen";

function contentSecurityPolicy(): string {
  const debugging = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString("base64")}' 'strict-dynamic'${debugging}`,
    "style-src 'self' 'unsafe-inline'",
    // Previews show the images that a crawl found, wherever they are.
    "img-src 'self' data: http: https:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'self'",
  ].join("; ");
}

/** Headers and the origin check for every screen. Who may see what is decided by the wrappers in lib/web. */
export function proxy(request: NextRequest): NextResponse {
  const headers = new Headers(request.headers);
  if (!["GET", "HEAD"].includes(request.method)) {
    if (!isSameOrigin(headers)) {
      const advice = "If Mapwright is behind a proxy, forward the Host header or set MAPWRIGHT_PUBLIC_URL.";
      return new NextResponse(`This request came from another site. ${advice}`, { status: 403 });
    }
    // Next.js repeats the check against this header, which a proxy that rewrites Host may not have sent.
    const origin = URL.parse(headers.get("origin") ?? "");
    if (origin) headers.set("x-forwarded-host", origin.host);
  }
  const policy = contentSecurityPolicy();
  // Next.js reads the nonce for its scripts from the request's copy.
  headers.set("content-security-policy", policy);
  headers.set(PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("content-security-policy", policy);
  response.headers.set("x-content-type-options", "nosniff");
  response.headers.set("referrer-policy", "same-origin");
  return response;
}

// What is left out uses no cookie and sets its own headers.
export const config = { matcher: "/((?!_next/static/|s/|r/|api/|hooks/|healthz$).*)" };
