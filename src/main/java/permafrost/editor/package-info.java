/**
 * What an editor asks about a text: its outline, the name at a position, and the names that could
 * stand there. The language server and the browser's built-ins both ask here, after installing the
 * text in a transaction that is never committed.
 */
@NullMarked
package permafrost.editor;

import org.jspecify.annotations.NullMarked;
