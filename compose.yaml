services:
  mapwright:
    build:
      context: .
      args:
        # For sites that need rendering, set MAPWRIGHT_PACKAGES=chromium-headless-shell.
        PACKAGES: ${MAPWRIGHT_PACKAGES:-}
    security_opt:
      # Docker's default profile forbids the namespaces that Chromium's sandbox is made of.
      - seccomp=./deploy/seccomp.json
      - no-new-privileges
    init: true
    restart: unless-stopped
    ports:
      # Loopback only: put a reverse proxy in front (deploy/ has two).
      - "127.0.0.1:3000:3000"
    environment:
      MAPWRIGHT_PUBLIC_URL: ${MAPWRIGHT_PUBLIC_URL:-}
      MAPWRIGHT_CHROMIUM_SANDBOX: ${MAPWRIGHT_CHROMIUM_SANDBOX:-}
    volumes:
      - data:/data

volumes:
  data:
