services:
  mapwright:
    build: .
    init: true
    restart: unless-stopped
    ports:
      # Loopback only: put a reverse proxy in front (deploy/ has two).
      - "127.0.0.1:3000:3000"
    environment:
      MAPWRIGHT_PUBLIC_URL: ${MAPWRIGHT_PUBLIC_URL:-}
    volumes:
      - data:/data

volumes:
  data:
