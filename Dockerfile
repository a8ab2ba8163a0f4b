# The full image has the C compiler that builds the hot packages. The slim one that runs has none.
FROM python:3.11-bookworm AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/onus UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /src
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv==0.13.15
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project --python python3
COPY LICENSE README.md setup.py ./
COPY service service
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable --python python3 && mkdir /data

FROM python:3.11-slim-bookworm
COPY --from=build /opt/onus /opt/onus
COPY --from=build --chown=10001:10001 /data /data
ENV PATH=/opt/onus/bin:$PATH ONUS_HOST=0.0.0.0 ONUS_DATA_DIR=/data
# A container listens on every address, where `Host` is checked only once a name is listed.
# Bare addresses, which probes use, always pass.
ENV ONUS_ALLOWED_HOSTS=localhost
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ.get('ONUS_PORT') or 8000), timeout=4); c.request('GET', '/health/live'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["onus-solo"]
CMD ["serve"]
