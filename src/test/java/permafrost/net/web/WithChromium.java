package permafrost.net.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;

/** Marks a class whose tests take a {@link Chromium}. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(Chromium.Resolver.class)
@EnabledIf(
    value = "permafrost.net.web.Chromium#isInstalled",
    disabledReason = "chromium and chromedriver are not both on PATH")
@interface WithChromium {}
