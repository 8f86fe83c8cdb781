package permafrost.http;

import java.time.Duration;
import java.util.Map;

/**
 * What an admin chooses about world code on the web.
 *
 * @param secrets by their names, in lower case
 * @param timeout the longest that a request to another server may take
 * @param maxBodyBytes of any request or reply
 * @param requestsPerMinute that one caller may send; 0 for any number
 */
public record HttpSettings(
    Map<String, Secret> secrets, Duration timeout, int maxBodyBytes, int requestsPerMinute) {}
