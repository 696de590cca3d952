# The full image has the compiler that the SQLite driver may need.
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN node scripts/build.mjs && npm pack --pack-destination /tmp \
 && npm install --global --prefix /opt/mapwright --allow-scripts=better-sqlite3 /tmp/mapwright-*.tgz

FROM node:24-bookworm-slim
# For sites that need rendering, build with --build-arg PACKAGES=chromium-headless-shell,
# and run with --security-opt seccomp=deploy/seccomp.json for its sandbox.
ARG PACKAGES=""
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates $PACKAGES \
 && rm -rf /var/lib/apt/lists/* && install -d -o node -g node -m 700 /data
COPY --from=build /opt/mapwright /opt/mapwright
ENV PATH=/opt/mapwright/bin:$PATH MAPWRIGHT_DATA=/data MAPWRIGHT_HOST=0.0.0.0 MAPWRIGHT_PORT=3000
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["mapwright"]
CMD ["start"]
