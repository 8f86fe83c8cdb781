/** Telnet as MUD clients speak it, one small handler a job; {@link Telnet} lists them. */
@NullMarked
package permafrost.net.telnet;

import org.jspecify.annotations.NullMarked;
