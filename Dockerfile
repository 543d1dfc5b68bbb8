FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]"

FROM python:3.11-slim
RUN useradd --uid 1000 quarterdeck && install -d -o quarterdeck /data
COPY --from=build /app /app
USER 1000
WORKDIR /data
ENV PATH=/app/bin:$PATH DATABASE_URL=sqlite:////data/quarterdeck.db
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["quarterdeck", "health"]
ENTRYPOINT ["quarterdeck"]
CMD ["run"]
