FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 1000 quarterdeck && install -d -o quarterdeck /data
COPY --from=build /app /app
USER quarterdeck
ENV DATABASE_URL=sqlite:////data/quarterdeck.db
VOLUME /data
ENTRYPOINT ["/app/bin/quarterdeck"]
CMD ["run"]
