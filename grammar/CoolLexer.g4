// The words and symbols of COOL. Cool.g4 says how they combine.
lexer grammar CoolLexer;

options { caseInsensitive = true; }

@header { package permafrost.lang.grammar; }

// Told apart by their neighbours, in permafrost.lang.KeywordResolver and Blocks.
tokens {
  LABEL,            // a name that starts a statement and has a colon after it
  PARAMETERS_OPEN,  // a '(' that touches the name of a method being defined
  DO_WHILE,         // the 'while' that ends a 'do'
  LAST_INDEX,       // a '$' that no name follows
  REPORTED          // text whose mistake has been reported already
}

// The one list of keywords. KeywordsTest writes the browser's copy, and checks the manual's.
// Reserved words, from OBJECT to TYPE. After a dot or a '$' they are names like any other.
OBJECT    : 'object' ;
ENDOBJECT : 'endobject' ;
PARENTS   : 'parents' ;
VERB      : 'verb' ;
METHOD    : 'method' ;
ENDMETHOD : 'endmethod' ;
ENDSTATE  : 'endstate' ;
BLOCKED   : 'blocked' ;
VAR       : 'var' ;
IGNORE    : 'ignore' ;
IF        : 'if' ;
ELSEIF    : 'elseif' ;
ELSE      : 'else' ;
ENDIF     : 'endif' ;
FOR       : 'for' ;
IN        : 'in' ;
ENDFOR    : 'endfor' ;
WHILE     : 'while' ;
ENDWHILE  : 'endwhile' ;
DO        : 'do' ;
AT        : 'at' ;
ENDAT     : 'endat' ;
TRY       : 'try' ;
CATCH     : 'catch' ;
ENDTRY    : 'endtry' ;
BREAK     : 'break' ;
CONTINUE  : 'continue' ;
RETURN    : 'return' ;
RAISE     : 'raise' ;
GOTO      : 'goto' ;
HALT      : 'halt' ;
PASS      : 'pass' ;
TO        : 'to' ;
TYPE      : 'num' | 'str' | 'obj' | 'list' | 'map' | 'err' ;
ERROR     : 'e_' [a-z0-9_]* ;

// Words that are keywords only where no name could stand, so COOL 2.2 programs keep their names.
STATE     : 'state' ;
PUBLIC    : 'public' ;
MODIFIER  : 'protected' | 'privileged' ;
NATIVE    : 'native' ;
NEW_TYPE  : 'float' | 'any' ;
WITH      : 'with' ;
AUTHOR    : 'author' ;

NAME : [a-z_] [a-z0-9_]* ;

// A float has digits on both sides of its point, so 1..5 is a range.
INTEGER : DIGITS ;
FLOAT   : DIGITS '.' DIGITS EXPONENT? | DIGITS EXPONENT ;
fragment DIGITS   : [0-9]+ ;
fragment EXPONENT : 'e' [+-]? DIGITS ;

STRING          : '"' (~["\\\n] | '\\' .)* '"' ;
UNCLOSED_STRING : '"' (~["\\\n] | '\\' .)* ;
TEMPLATE_OPEN   : '$"' -> pushMode(TEMPLATE) ;

// Braces nest as modes, so that the '}' of a hole leads back into its template.
LBRACE   : '{' -> pushMode(DEFAULT_MODE) ;
RBRACE   : '}' -> popMode ;
LPAREN   : '(' ;
RPAREN   : ')' ;
LBRACKET : '[' ;
RBRACKET : ']' ;

PLUS             : '+' ;
MINUS            : '-' ;
STAR             : '*' ;
SLASH            : '/' ;
PERCENT          : '%' ;
NOT              : '!' ;
AND              : '&&' ;
OR               : '||' ;
EQUAL            : '==' ;
NOT_EQUAL        : '!=' ;
LESS             : '<' ;
LESS_OR_EQUAL    : '<=' ;
GREATER          : '>' ;
GREATER_OR_EQUAL : '>=' ;
ASSIGN           : '=' ;
UPDATE           : [-+*/%] '=' ;
ARROW            : '=>' ;
RANGE            : '..' ;
DOT              : '.' ;
COMMA            : ',' ;
SEMICOLON        : ';' ;
COLON            : ':' ;
QUESTION         : '?' ;
AT_SIGN          : '@' ;
DOLLAR           : '$' ;
HASH             : '#' ;

COMMENT : ('//' ~'\n'* | '/*' .*? ('*/' | EOF)) -> channel(HIDDEN) ;
NEWLINE : '\n' -> channel(HIDDEN) ;
SPACE   : [ \t\r\f\u000B]+ -> skip ;

// Mistakes, kept as tokens so that they can be reported in the author's terms.
SINGLE_QUOTED : '\'' ~['\n]* '\'' ;
STRAY         : '\u0000'+ | . ;

// Inside $"...".
mode TEMPLATE;
TEMPLATE_TEXT    : (~["\\{\n] | '\\' (. | EOF))+ ;
TEMPLATE_CLOSE   : '"' -> popMode ;
HOLE_OPEN        : [{] -> type(LBRACE), pushMode(DEFAULT_MODE) ;
TEMPLATE_NEWLINE : [\n] -> type(NEWLINE), channel(HIDDEN) ;
