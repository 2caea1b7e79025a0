# The project's tests cannot run Docker, so this file is checked by reading and by a linter only.
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/thinklink UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
# The model and GraphiQL go into the image, so that a container starts with no download.
ARG NPM_CONFIG_REGISTRY
COPY adapters adapters
RUN HF_HOME=/opt/models /opt/thinklink/bin/python -c \
    "from adapters.embeddings.local import LocalEmbedder; LocalEmbedder(None)" \
    && HF_HOME=/opt/models /opt/thinklink/bin/python -c \
    "from adapters import graphiql; graphiql.fetch()"
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.12-slim
RUN useradd --create-home --uid 10001 thinklink && install -d -o thinklink /data
COPY --from=build /opt/thinklink /opt/thinklink
COPY --from=build --chown=thinklink /opt/models /opt/models
ENV PATH=/opt/thinklink/bin:$PATH HF_HOME=/opt/models THINKLINK_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["thinklink"]
CMD ["serve", "--host", "0.0.0.0"]
