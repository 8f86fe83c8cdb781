/**
 * The language server. {@link permafrost.lsp.CoolLanguageServer} speaks the protocol, a {@code
 * Workspace} keeps a {@code Snapshot} of the folder in step with the editor, and the answers come
 * from {@code permafrost.editor}.
 */
@NullMarked
package permafrost.lsp;

import org.jspecify.annotations.NullMarked;
