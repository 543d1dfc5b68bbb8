services:
  quarterdeck:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # Long enough to finish the answers and posts that are under way.
    stop_grace_period: 20s
    logging:
      driver: local # Rotates its files, which the default does not.

volumes:
  data:
