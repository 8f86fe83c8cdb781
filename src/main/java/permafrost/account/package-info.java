/** Who may come in: accounts, passwords, names, bans, throttles and the login dialogue. */
@NullMarked
package permafrost.account;

import org.jspecify.annotations.NullMarked;
