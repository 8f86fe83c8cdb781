// The plain phrases of YAML objects: conditions ("fuel > 0 and not lit") and instructions
// ("reduce fuel by amount, minimum 0"). A phrase is one line. Indentation, and what the names
// mean, are left to permafrost.sims, which refuses whatever it cannot wholly resolve.
grammar Phrase;

options { caseInsensitive = true; }

// A clause about the rest of the game, which permafrost.sims.GameClauses has made one token of.
tokens { GAME_CLAUSE }

@header { package permafrost.sims; }

// ---------------------------------------------------------------- entry points

guard : (ONLY? (IF | WHEN))? condition end? EOF ;

line : (header | sentence (STOP sentence)* end? | ELLIPSIS) EOF ;

// The parts of a GAME_CLAUSE, or all of one, read by themselves.
loneStep : step EOF ;

loneFact : negation EOF ;

loneSum : sum EOF ;

end : STOP | '.' | '!' ;

// The first line of an indented block.
header
    : ELSE ':'?                                                             # elseHeader
    | (ELIF | ELSE IF) condition THEN? ':'?                                 # elseIfHeader
    | test ','? THEN? ':'?                                                  # ifHeader
    ;

// ---------------------------------------------------------------- instructions

sentence
    : opener? ELSE (',' | ':')? steps                                       # otherwise
    | opener? test (',' THEN? | THEN? ':' | THEN) steps
      (','? ELSE (',' | ':')? steps)?                                       # testFirst
    | opener? step (AND step)* ','? test remark?                            # testLast
    | opener? steps                                                         # plain
    ;

opener : (FIRST | THEN | ALSO | EACH TURN) (',' | ':')? ;

test : (ONLY? (IF | WHEN) | UNLESS) condition ;

steps : step ((',' AND? THEN? | AND THEN? | THEN) step)* (EACH TURN)? remark? ;

// An aside in brackets. It can hold no number or keyword, so it cannot be a condition in disguise.
remark : '(' (WORD | ARTICLE | SELF | IS)+ end? ')' ;

step
    : GAME_CLAUSE                                                           # gameStep
    | ENSURE THAT? ALL? ARTICLE? (DEFAULTS | SELF)
      (EXISTS | IS (INITIALIZED | SET | HERE))                              # ensureAll
    | ENSURE THAT? reference (EXISTS | IS INITIALIZED)
      ('(' fallback ')' | ','? WITH? ARTICLE? fallback)?                    # ensure
    | PROCEED (WITH ARTICLE? NORMAL SIMULATION? | AS? NORMAL)?              # proceed
    | EMIT (ARTICLE? EVENT noun | ARTICLE? noun EVENT)                      # signal
    | EMIT (':'? STRING | '(' STRING ')')                                   # emit
    | TELL (player ':'? STRING | '(' STRING ')')                            # tell
    | DESTROY (SELF noun? | ARTICLE noun)                                   # destroy
    | CLAMP reference (BETWEEN sum AND sum | TO? sum TO sum)                # clamp
    | (SET | RESET) reference TO (SELF | ARTICLE)? DEFAULTS                 # restore
    | (SET | RESET) reference? (TO | '=') sum bound*                        # assign
    | reference ('=' | BECOMES) sum bound*                                  # assign
    | reference IS (NOW NOT? | NO LONGER) noun                              # become
    | (SET | CLEAR | TOGGLE | RESET) reference                              # flip
    | MARK SELF? AS? NOT? noun                                              # mark
    | (INCREASE | DECREASE) reference (BY sum)? bound*                      # change
    | reference (INCREASE | DECREASE) (BY sum)? bound*                      # change
    | (INCREASE | DECREASE | REMOVE) sum (TO | FROM | OF)? reference bound* # change
    | reference (PLUS_BY | MINUS_BY | PLUS | MINUS) sum bound*              # change
    | (PLUS | MINUS) sum reference bound*                                   # change
    | RUN? callee '(' (sum (',' sum)*)? ')'                                 # call
    | RUN? callee name* (SELF | ARTICLE noun)?                              # command
    ;

fallback : DEFAULTS (TO | OF | IS | ':' | '=')? sum ;

bound : '(' limit ')' | ','? (AND | WITH | TO)? limit ;

limit
    : (ARTICLE? MINIMUM (OF | ':')? | AT LEAST | DOWN TO
      | (NOT | NO | NEVER) (BELOW | LESS THAN)) sum                         # floor
    | (ARTICLE? MAXIMUM (OF | ':')? | AT MOST | UP TO
      | (NOT | NO | NEVER) (ABOVE | MORE_ THAN)) sum                        # ceiling
    ;

// A method may be named like a verb of this grammar.
callee : name | INCREASE | DECREASE | RESET | CLEAR | TOGGLE ;

// ---------------------------------------------------------------- conditions

condition : conjunction (','? OR conjunction)* ;

conjunction : negation (','? AND negation)* ;

negation : negators+=(NOT | NO | '!')* fact ;

fact
    : GAME_CLAUSE                                                           # gameFact
    | '(' condition ')'                                                     # group
    | (ALWAYS | NEVER)                                                      # constant
    | ARTICLE? (NUMBER '%' | NUMBER IN NUMBER) CHANCE                       # chance
    | player ('.' | POSSESSIVE)? INVENTORY doesNot? (CONTAINS | HAS) possession # playerHas
    | player (doesNot | be)? ADVERB? HAS possession                         # playerHas
    | player be? IN ARTICLE? (DARK ROOM? | title)                           # playerIn
    | (IN ARTICLE? | SELF POSSESSIVE | IS)? DARK ROOM?                      # inTheDark
    | ARTICLE? ROOM doesNot? (CONTAINS | HAS) possession                    # roomHas
    | THERE IS possession                                                   # thereIs
    | reference doesNot? CONTAINS possession                                # holds
    | (reference doesNot?)? ADVERB? HAS possession                          # has
    | (reference be)? OUT OF noun                                           # outOf
    | sum be BETWEEN sum AND sum                                            # between
    | sum be? comparator sum                                                # comparison
    | reference be quality                                                  # is
    | sum be sum                                                            # comparison
    | be noun                                                               # itIs
    | sum LEFT?                                                             # truth
    ;

be : (IS_NOT | IS (NO LONGER)?) (ADVERB | NOW)? NOT? ;

doesNot : DOES_NOT | DOES NOT ;

comparator
    : ('<=' | '\u2264' | AT MOST | NO MORE_ THAN | LESS THAN OR EQUALS TO | AT OR BELOW) # atMost
    | ('>=' | '\u2265' | AT LEAST | NO LESS THAN | MORE_ THAN OR EQUALS TO | AT OR ABOVE) # atLeast
    | ('<' | BELOW | LESS THAN)                                             # below
    | ('>' | ABOVE | MORE_ THAN)                                            # above
    | ('==' | '=' | EQUALS TO? | AT)                                        # equal
    | '!='                                                                  # unequal
    ;

quality : NEGATIVE | POSITIVE | EMPTY | FULL | SET | CLEAR | HELD | HERE | DARK ;

possession
    : (NO | ARTICLE | comparator? NUMBER (PLUS | OR MORE_)?)? (title | SELF) (LEFT | IN INVENTORY)?
    ;

// What a thing or a room is called: "chest-key", "first aid kit", "coil of rope", "cell 2".
title : STRING | (name | ROOM | FLAG | FIRST | SET) (name | ROOM | FLAG | OF | NUMBER)* ;

player : ARTICLE? PLAYER ;

// ---------------------------------------------------------------- values

sum : product ((PLUS | MINUS) product)* ;

product : operand (operators+=('*' | '/') operand)* ;

operand
    : MINUS? NUMBER                                                         # number
    | STRING                                                                # text
    | (TRUE | FALSE)                                                        # truthValue
    | (MINIMUM | MAXIMUM | RANDOM) '(' sum (',' sum)* ')'                   # function
    | '(' sum ')'                                                           # bracketed
    | player ('.' | POSSESSIVE) noun                                        # playerValue
    | reference                                                             # named
    ;

// "fuel", "the broken flag", "state.fuel", "its fuel", "the lamp's fuel", "pages.length".
reference : ARTICLE? part (('.' | POSSESSIVE) part)* FLAG? ;

part : SELF noun? | noun ;

noun : name+ ;

// Keywords that are also likely names of things and variables.
name
    : WORD | DARK | EMPTY | FULL | HELD | TURN | CHANCE | MARK | NORMAL | UP | DOWN | OUT
    | MINIMUM | MAXIMUM | INVENTORY | INITIALIZED | POSITIVE | NEGATIVE | EVENT
    ;

// ---------------------------------------------------------------- words

ABOVE       : 'above' | 'over' | 'exceeds' ;
ADVERB      : 'somehow' | 'still' | 'already' | 'currently' | 'ever' ;
ALL         : 'all' ;
ALSO        : 'also' | 'finally' | 'next' ;
ALWAYS      : 'always' ;
AND         : 'and' | 'but' | '&&' ;
ARTICLE     : 'the' | 'a' | 'an' | 'some' | 'any' ;
AS          : 'as' ;
AT          : 'at' ;
BECOMES     : 'becomes' ;
BELOW       : 'below' | 'under' ;
BETWEEN     : 'between' ;
BY          : 'by' ;
CHANCE      : 'chance' ;
CLAMP       : 'clamp' | 'keep' ;
CLEAR       : 'clear' | 'unset' ;
CONTAINS    : 'contain' 's'? | 'include' 's'? ;
DARK        : 'dark' | 'darkness' ;
DECREASE    : ('decrease' | 'reduce' | 'decrement' | 'lower' | 'subtract'
              | 'consume' | 'drain' | 'spend' | 'lose') 's'? ;
DEFAULTS    : 'default' ('s' | 'ing')? ;
DESTROY     : 'destroy' ;
DOES        : 'does' | 'do' ;
DOES_NOT    : ('does' | 'do') 'n' APOSTROPHE 't' ;
DOWN        : 'down' ;
EACH        : 'each' | 'every' | 'per' ;
ELIF        : 'elif' | 'elseif' ;
ELSE        : 'else' | 'otherwise' ;
EMIT        : 'emit' | 'say' | 'announce' | 'print' ;
EMPTY       : 'empty' ;
ENSURE      : 'ensure' | 'make' SPACE 'sure' ;
EQUALS      : 'equal' 's'? ;
EVENT       : 'event' ;
EXISTS      : 'exist' 's'? ;
FALSE       : 'false' | 'off' ;
FIRST       : 'first' ;
FLAG        : 'flag' ;
FROM        : 'from' ;
FULL        : 'full' ;
HAS         : 'has' | 'have' | 'holds' | 'hold' | 'holding' | 'carries' | 'carry' | 'carrying' ;
HELD        : 'held' | 'carried' ;
HERE        : 'here' | 'nearby' | 'present' ;
IF          : 'if' ;
IN          : 'in' | 'inside' ;
INCREASE    : ('increase' | 'increment' | 'raise' | 'add' | 'gain') 's'? ;
INITIALIZED : 'initiali' [sz] 'ed' ;
INVENTORY   : 'inventory' ;
IS          : 'is' | 'are' | 'am' ;
IS_NOT      : ('is' | 'are' | 'am') 'n' APOSTROPHE 't' ;
LEAST       : 'least' ;
LEFT        : 'left' | 'remaining' | 'remains' ;
LESS        : 'less' | 'fewer' ;
LONGER      : 'longer' ;
MARK        : 'mark' ;
MAXIMUM     : 'maximum' | 'max' ;
MINIMUM     : 'minimum' | 'min' ;
MORE_       : 'more' | 'greater' ;
MOST        : 'most' ;
NEGATIVE    : 'negative' ;
NEVER       : 'never' ;
NO          : 'no' ;
NORMAL      : 'normal' 'ly'? | 'usual' ;
NOT         : 'not' ;
NOW         : 'now' ;
OF          : 'of' ;
ONLY        : 'only' ;
OR          : 'or' | '||' ;
OUT         : 'out' ;
PLAYER      : 'player' | 'actor' | 'you' | 'i' ;
POSITIVE    : 'positive' ;
PROCEED     : 'proceed' | 'continue' ;
RANDOM      : 'random' ;
REMOVE      : 'remove' 's'? ;
RESET       : 'reset' | 'refill' | 'restore' ;
ROOM        : 'room' ;
RUN         : 'call' ;
SELF        : 'it' | 'its' | 'itself' | 'this' | 'self' | 'object' | 'state' ;
SET         : 'set' 's'? ;
SIMULATION  : 'simulation' ;
TELL        : 'tell' ;
THAN        : 'than' ;
THAT        : 'that' ;
THEN        : 'then' ;
THERE       : 'there' ;
TO          : 'to' ;
TOGGLE      : 'toggle' ;
TRUE        : 'true' | 'on' ;
TURN        : 'turn' ;
UNLESS      : 'unless' ;
UP          : 'up' ;
WHEN        : 'when' | 'whenever' | 'while' ;
WITH        : 'with' ;

// No rule takes these. They change what a phrase means, so they must not pass for part of a name.
HEDGE : 'except' | 'until' | 'twice' | 'once' | 'maybe' | 'sometimes'
      | 'after' | 'before' | 'been' | 'enough' | 'without' ;

NUMBER     : [0-9]+ ('.' [0-9]+)? ('e' [-+]? [0-9]+)? | '0x' [0-9a-f]+ | '0o' [0-7]+ | 'zero' ;
WORD       : [\p{L}_] (LETTER | '-' LETTER)* ;
POSSESSIVE : APOSTROPHE 's' ;
// In single quotes a text cannot start with "s ", or it would run from one possessive to the next.
STRING     : '"' ('\\' . | ~["\\])* '"'
           | '\u201C' ~'\u201D'* '\u201D'
           | '\'' (~['s] | 's' ~[' ]) ~[']* '\'' ;
ELLIPSIS   : '...' | '\u2026' ;
STOP       : ';' | '.' SPACE ;
DOT        : '.' ;
PLUS_BY    : '+=' ;
MINUS_BY   : '-=' ;
PLUS       : '+' ;
MINUS      : '-' ;
COMMENT    : ('#' | '//') ' ' ~[\n]* -> skip ;
BLANK      : SPACE -> skip ;
OTHER      : . ;

fragment LETTER     : [\p{L}\p{N}_] ;
fragment APOSTROPHE : ['\u2019] ;
fragment SPACE      : [ \t\n\u00A0]+ ;
