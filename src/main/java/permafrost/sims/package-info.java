/**
 * Turns an object written in YAML and plain phrases into readable COOL.
 *
 * <p>{@link permafrost.sims.ObjectFile} reads the text. Once the caller has found the parents that
 * it names, {@link permafrost.sims.Translation} writes the members. {@link
 * permafrost.sims.StateWriter} goes the other way, and puts live state back into the text.
 *
 * <p>To add a phrase about the game around the object, add a row to {@code GameSteps} or {@code
 * GameFacts}. One about its own state takes a labelled alternative in {@code grammar/Phrase.g4} and
 * a {@code visit} method in {@code Conditions} or {@code Instructions}. Either gets a row in the
 * tests' {@code conditions.txt} or {@code instructions.txt}. A <em>key</em> is a name as {@code
 * Words.key} gives it, so that "Max Fuel" and "max_fuel" are the same.
 *
 * <p>Two rules hold throughout. Nothing is guessed: a phrase is wholly understood or not run at
 * all. And an author's text reaches the COOL only as a literal, a one-line comment or a name made
 * by {@code Words.identifier}, except in the {@code _cool} fields, which need a programmer.
 */
@NullMarked
package permafrost.sims;

import org.jspecify.annotations.NullMarked;
