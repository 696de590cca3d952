import type { NextConfig } from "next";

/** Room for the largest uploaded list (20 MiB) and the form around it. */
const LARGEST_REQUEST = "22mb";

const config: NextConfig = {
  output: "standalone",
  typedRoutes: true,
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { "*": ["node_modules/{sharp,@img,playwright-core}/**"] },
  turbopack: { root: import.meta.dirname },
  transpilePackages: ["@prisma/client"],
  serverExternalPackages: ["ssh2"],
  images: { unoptimized: true },
  poweredByHeader: false,
  agentRules: false,
  allowedDevOrigins: ["127.0.0.1"],
  // `npm test` checks types, so that starting doesn't wait for it.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  experimental: {
    serverActions: { bodySizeLimit: LARGEST_REQUEST },
    proxyClientMaxBodySize: LARGEST_REQUEST,
    // Without it, a refresh or a link during a network cut ends on the browser's error page.
    useOffline: true,
    // An installed package may be read-only.
    isrFlushToDisk: false,
    turbopackSourceMaps: false,
    agentUpgrade: false,
  },
};

export default config;
