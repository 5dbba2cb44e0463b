# From the top of the checkout: docker build --file deploy/Dockerfile --tag fray .
FROM debian:12-slim AS build
COPY deploy/install.sh /src/deploy/
RUN /src/deploy/install.sh build
COPY . /src
RUN /src/deploy/build.sh default install-strip DESTDIR=/stage

FROM debian:12-slim
COPY deploy/install.sh /tmp/
RUN /tmp/install.sh runtime && rm -rf /tmp/install.sh /var/lib/apt/lists/* \
    && useradd --system --uid 900 fray && install -d -o fray -m 700 /var/lib/fray
COPY --from=build /stage/usr/local/bin/fray /usr/local/bin/
COPY examples /usr/local/share/fray/examples
USER fray
VOLUME /var/lib/fray
EXPOSE 8080
ENTRYPOINT ["fray"]
CMD ["serve", "--listen", "0.0.0.0:8080", "--db", "/var/lib/fray/fray.db", \
     "--tokens", "/run/secrets/tokens", "--game", "demo=/usr/local/share/fray/examples/rpgmaker"]
