# Two servers behind nginx, at http://localhost:8080:
#   SHADERCAST_TOKEN=$(openssl rand -hex 16) docker compose -f deploy/compose/compose.yaml up --build
name: shadercast

x-replica: &replica
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped

# With one token, each replica accepts the URLs that the other has signed.
x-environment: &environment
  SHADERCAST_TOKEN: ${SHADERCAST_TOKEN:?set SHADERCAST_TOKEN to a secret}

services:
  replica-a:
    <<: *replica
    environment:
      <<: *environment
      SHADERCAST_REPLICA: a

  replica-b:
    <<: *replica
    environment:
      <<: *environment
      SHADERCAST_REPLICA: b

  nginx:
    image: nginx:stable-alpine
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      replica-a: {condition: service_healthy, restart: true}
      replica-b: {condition: service_healthy, restart: true}
    restart: unless-stopped
