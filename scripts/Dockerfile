# Build from the top of the repository: docker build -f scripts/Dockerfile -t permafrost .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY .mvn .mvn
COPY grammar grammar
COPY db db
COPY src/main src/main
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:25-jre
RUN useradd --system --uid 7777 permafrost \
    && install --directory --owner permafrost --mode 0700 /data
COPY --from=build /build/target/permafrost.jar /opt/permafrost/permafrost.jar
USER 7777
VOLUME /data
EXPOSE 7777 7778

# The image has bash but no curl.
HEALTHCHECK --start-period=1m CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7778 && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ok <&3"]

ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/permafrost/permafrost.jar"]
CMD ["serve", "--data", "/data", "--bind", "0.0.0.0", "--web-port", "7778"]
