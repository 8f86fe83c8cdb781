/**
 * World code on the web: the requests that it sends, the routes by which it serves pages, and the
 * secrets that both may use and neither may see. All of it runs on the world thread.
 */
@NullMarked
package permafrost.http;

import org.jspecify.annotations.NullMarked;
