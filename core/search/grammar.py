"""The grammar of requests, and its complaints in plain words."""

import re
from functools import cache

from lark import Lark, ParseTree, UnexpectedInput
from lark.exceptions import UnexpectedToken

from core.search.request import RequestError

_GRAMMAR = r"""
request: (block | sentence_block)*
block: BLOCK "{" clauses "}"
clauses: (_clause ";")* _clause?
_clause: node | edge | relation | comparison
node: NAME tests ("|" tests)*
tests: "[" (test ("," test)*)? "]"
test: NOT WORD | WORD _condition?
_condition: IS (STAR | EXPRESSION | _value ("|" _value)*)
_value: WORD | STRING
edge: NAME COLON _end _arrow _end | NAME _arrow _end | STAR _arrow _end
_end: NAME | STAR
_arrow: ARROW | "-[" (labels | label_tests) "]->"
labels: EXCEPT? (EXPRESSION | _label ("|" _label)*)
_label: LABEL | STRING
label_tests: label_test ("," label_test)*
label_test: NOT LABEL | LABEL IS (STAR | EXPRESSION | _label ("|" _label)*)
relation: NAME RELATION NAME
comparison: FEATURE IS (FEATURE | EXPRESSION | _value)
sentence_block: "global" "{" (sentence_test ";")* sentence_test? "}"
sentence_test: _value _condition?

BLOCK: /(pattern|without|with)\b/
NAME: /[A-Za-z_][A-Za-z0-9_]*\$?/
FEATURE.2: /[A-Za-z_][A-Za-z0-9_]*\$?\.[A-Za-z0-9_]+(-[A-Za-z0-9_]+)*/
WORD: /[A-Za-z0-9_]+(-[A-Za-z0-9_]+)*/
LABEL: /[^\s|,=<>!^"\[\]%;{}*\/][^\s|,=<>!"\[\]%;{}*]*/
STRING: /"(\\.|[^"\\\n])*"/
EXPRESSION.3: /re"(\\.|[^"\\\n])*"|\/(\\.|[^\/\\\n])*\/i?/
RELATION.2: /->>|<<|>>|<(?!>)|>/
IS: /=|<>/
ARROW: "->"
STAR: "*"
NOT: "!"
EXCEPT: "^"
COLON: ":"
%ignore /\s+|%[^\n]*/
"""

_TERMINALS = {
    "BLOCK": ["“pattern”", "“with”", "“without”"],
    "NAME": ["a name such as W"],
    "FEATURE": ["a feature such as W.lemma"],
    "LABEL": ["a label"],
    "STRING": ["text in double quotes"],
    "EXPRESSION": ["a regular expression"],
    "RELATION": ["“<”", "“<<”", "“>”", "“>>”", "“->>”"],
    "IS": ["“=”", "“<>”"],
    "$END": ["the end"],
}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["request", "clauses"])


def parse_tree(text: str, start: str) -> ParseTree:
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        offset = len(text.rstrip()) if at_end else error.pos_in_stream or 0
        raise _explain(text, offset, error.interactive_parser.accepts() or {"$END"}, start) from error


def _explain(text: str, offset: int, accepted: set[str], start: str) -> RequestError:
    before = text[:offset].rstrip()
    piece = re.match(r'"[^"\n]*"|\w+|[-<>=]+|\S', text[offset:])
    found = piece[0] if piece else ""
    word = "a value" if before.endswith(("=", "<>", "|")) else "a feature's name"
    names = _TERMINALS | {"WORD": [word]}
    expected = [
        name
        for terminal in sorted(accepted)
        for name in names.get(terminal) or [f"“{_parser().get_terminal(terminal).pattern.value}”"]
    ]
    choices = " or ".join(filter(None, [", ".join(expected[:-1]), expected[-1]]))
    cause = f"Expected {choices}, " + (f"not “{found[:30]}”." if found else "but the text ends here.")
    if found == '"':
        cause = "This quote is never closed."
    elif not before and start == "request":
        cause += " Clauses go inside pattern { }; to find this as plain text, put it in double quotes."
    elif found in ("'", "“", "”", "„", "‘"):
        cause += ' Text goes in straight double quotes: "like this".'
    elif found and re.search(r"(=|<>|\|)\s*[\w-]*\Z", text[max(0, offset - 99) : offset]):
        if found[0] not in ",;]}|" and (before == text[:offset] or "WORD" in accepted):
            cause += " A value with punctuation, spaces or letters beyond ASCII needs double quotes."
    elif "SEMICOLON" in accepted and found[:1].isalpha():
        cause += " Is a “;” missing before it?"
    return RequestError(text, offset, len(found), cause)
