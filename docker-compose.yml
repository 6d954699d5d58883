# Neo4j with GDS, loaded once, and the API over it. docs/docker.md tells how to start it.
name: lexpath

x-lexpath: &lexpath
  build: .
  volumes:
    - lexpath:/home/lexpath/data
  environment:
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters with no slash}
    LEXPATH_API_KEY: ${LEXPATH_API_KEY:?Set LEXPATH_API_KEY to a long random text}
    LEXPATH_BROWSER: http://localhost:7474/browser/?dbms=bolt://neo4j@127.0.0.1:7687

services:
  neo4j:
    image: neo4j:5.26.30-community
    # The image reads each NEO4J_* variable as a setting, so it must not be given NEO4J_PASSWORD.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters with no slash}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_security_procedures_unrestricted: gds.*
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_browser_post__connect__cmd: config autoComplete:false
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline';
        img-src 'self' data:; font-src 'self' data:; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:* ws://localhost:* http://localhost:*
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    # The server starts even if the download of GDS failed, so the check asks GDS itself.
    healthcheck:
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell 'RETURN gds.version()'
      interval: 15s
      timeout: 30s
      retries: 5
      start_period: 5m
    # Neo4j waits ten seconds before it stops, which is all that Docker would give it.
    stop_grace_period: 2m
    restart: unless-stopped

  load:
    <<: *lexpath
    command: [neo4j, load, --neo4j, "bolt://neo4j:7687"]
    depends_on:
      neo4j:
        condition: service_healthy

  api:
    <<: *lexpath
    command: [serve, --host, 0.0.0.0, --port, "8000", --neo4j, "bolt://neo4j:7687"]
    depends_on:
      load:
        condition: service_completed_successfully
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 2m
    restart: unless-stopped

volumes:
  neo4j:
  lexpath:
