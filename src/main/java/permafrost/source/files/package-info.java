/** A world to and from folders of source: export, the merging import, and the bundled core. */
@NullMarked
package permafrost.source.files;

import org.jspecify.annotations.NullMarked;
