// COOL: all of version 2.2, and Permafrost's additions. docs/language.md gives the meaning.
//
// Every choice here is made on one token. The generated parser therefore never predicts or
// caches, and anyone's text parses in linear time; a test holds that. What one token cannot
// settle is settled before parsing: see the top of CoolLexer.g4.
parser grammar Cool;

options { tokenVocab = CoolLexer; }

@header { package permafrost.lang.grammar; }

// Whole texts

file         : objects EOF ;
memberText   : members EOF ;
methodText   : block EOF ;
constantText : constant EOF ;

// Objects

objects      : object* ;
object       : OBJECT objectHeader members ENDOBJECT ;
objectHeader : fullName ;
objectName   : '#' '-'? INTEGER ('@' NAME)? | '$' NAME ;
members      : member* ;

// With the dot, one of a team's own names, such as $forest.wolf. In code, that is a message.
fullName : objectName ('.' NAME)? ;

// 'with' and 'author' carry what the server holds; only an import accepts them.
member
  : parents
  | withClause
  | variables
  | author? (verb | method | state)
  ;

parents    : PARENTS fullName (',' fullName)* ';' ;
withClause : WITH NAME '=' constant ';' ;
author     : AUTHOR fullName ;

variables : PUBLIC? (type variable (',' variable)* | NAME '=' constant) ';' ;
variable  : NAME ('=' constant)? ;
type      : TYPE | NEW_TYPE ;

verb : VERB names=STRING (':' prepositions=STRING)? '=' NAME ';' ;

method
  : modifier* (METHOD signature block ENDMETHOD | NATIVE modifier* METHOD signature ';')
  ;
modifier  : BLOCKED | MODIFIER ;
signature : NAME (PARAMETERS_OPEN (parameter (',' parameter)*)? ')')? ;
parameter : type? NAME ('=' expression)? | '@' NAME ;

state : STATE NAME block ENDSTATE ;

// A name here is 'true' or 'false'.
constant
  : '-'? (INTEGER | FLOAT)
  | STRING
  | ERROR
  | NAME
  | fullName
  | '{' (constant (',' constant)*)? '}'
  | '[' (constant '=>' constant (',' constant '=>' constant)*)? ']'
  ;

// Statements

block : statement* ;

statement
  : ';'                                                                    # empty
  | expression (assignment=('=' | UPDATE) expression)? ';'                 # simple
  | VAR local (',' local)* ';'                                             # declare
  | IGNORE ERROR (',' ERROR)* ';'                                          # ignore
  | IF branch (ELSEIF branch)* (ELSE block)? ENDIF                         # if
  | FOR forHeader block ENDFOR                                             # for
  | WHILE condition block ENDWHILE                                         # while
  | DO block DO_WHILE condition ';'                                        # do
  | AT condition block ENDAT                                               # at
  | TRY block handler* ENDTRY                                              # try
  | (BREAK | CONTINUE) INTEGER? ';'                                        # jump
  | RETURN expression? ';'                                                 # return
  | RAISE expression (',' expression)? ';'                                 # raise
  | STATE NAME ';'                                                         # enterState
  | LABEL ':'                                                              # label
  | GOTO NAME ';'                                                          # goto
  | HALT ';'                                                               # halt
  ;

local     : NAME ('=' expression)? ;
branch    : condition block ;
condition : '(' expression ')' ;
forHeader : NAME (',' NAME)? IN ('(' expression ')' | '[' expression '..' expression ']') ;

// The name that can stand for the errors is 'any'.
handler     : CATCH catchHeader block ;
catchHeader : (code=NAME (',' message=NAME)?)? '(' (ERROR (',' ERROR)* | any=NAME) ')' ;

// Expressions

expression : operand (binaryOperator operand)* ('?' expression ':' expression)? ;

// A row for each level, the tightest first; all group to the left. The chain is parsed flat, so a
// long one needs no stack, and permafrost.lang.ExpressionBuilder applies the levels.
binaryOperator
  : '*' | '/' | '%'
  | '+' | '-'
  | '<' | '<=' | '>' | '>='
  | '==' | '!='
  | IN
  | '&&'
  | '||'
  ;

operand : prefixes+=('-' | '!')* primary suffix* ;

suffix
  : '[' (from=expression ('..' to=expression?)? | '..' to=expression) ']'  # subscript
  | '.' (NAME | '(' expression ')') arguments?                             # message
  ;

primary
  : (INTEGER | FLOAT | STRING | ERROR | TYPE)                              # literal
  | objectName                                                             # objectValue
  | NAME arguments?                                                        # nameOrCall
  | PARENTS                                                                # parentList
  | LAST_INDEX                                                             # lastIndex
  | PASS arguments (TO objectName)?                                        # pass
  | '(' expression ')'                                                     # group
  | '{' (element (',' element)*)? '}'                                      # list
  | '[' (expression '=>' expression (',' expression '=>' expression)*)? ']' # map
  | TEMPLATE_OPEN (TEMPLATE_TEXT | '{' expression '}')* TEMPLATE_CLOSE     # template
  ;

arguments : '(' (element (',' element)*)? ')' ;
element   : '@'? expression ;
