<!-- Tests in this process show only errors. A server started with `serve` sets up its own log. -->
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger: %message%n</pattern>
    </encoder>
  </appender>
  <!-- Its tests make the disk fail on purpose. -->
  <logger name="permafrost.store.Journal" level="OFF"/>
  <root level="ERROR">
    <appender-ref ref="console"/>
  </root>
</configuration>
