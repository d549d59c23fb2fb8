import pickle

import pytest

from core.search import Corpus, RequestError, group_by, parse_request, search
from core.treebank import read_text


def corpus_of(text):
    """From CoNLL-U with spaces for tabs, and ~ for a space in a field."""
    lines = [line.strip() for line in text.strip().splitlines()]
    fields = (line if line.startswith("#") else "\t".join(line.split()).replace("~", " ") for line in lines)
    return Corpus(read_text("\n".join(fields)))


DOG = corpus_of("""
    # sent_id = dog-1
    # text = The big old dog was fed and it sleeps
    1 The the DET _ _ 4 det _ _
    2 big big ADJ _ _ 4 amod _ _
    3 old old ADJ _ _ 4 amod _ _
    4 dog dog NOUN _ Number=Sing 6 nsubj:pass _ _
    5 was be AUX _ Number=Sing|Tense=Past 6 aux:pass _ _
    6 fed feed VERB _ Tense=Past 0 root _ _
    7 and and CCONJ _ _ 9 cc _ _
    8 it it PRON _ Number=Sing 9 nsubj _ _
    9 sleeps sleep VERB _ Number=Sing|Tense=Pres 6 conj _ _
""")
MIXED = corpus_of("""
    # sent_id = gap-1
    1 Ann Ann PROPN _ _ 2 nsubj 2:nsubj _
    2 drinks drink VERB _ _ 0 root 0:root _
    3 Tea tea NOUN _ Gender[psor]=Fem 2 obj 2:obj Gloss=a=b|SpaceAfter=No
    4 , , PUNCT _ _ 5 punct 5.1:punct _
    5 Bo Bo PROPN _ _ 2 conj 5.1:nsubj _
    5.1 drinks drink VERB _ _ _ _ 2:conj:and _
    6 café _ NOUN _ _ 5 orphan 5.1:obj|9.9:lost _

    # sent_id = broken
    1 Tea tea NOUN _ _ 2 dep _ _
    2 tea tea NOUN _ _ 1 dep _ _

    # sent_id = tea
    1-2 Don't _ _ _ _ _ _ _ _
    1 Do do AUX _ _ 3 aux 3:aux _
    2 n't not PART _ _ 4 advmod 4:advmod _
    3 go go VERB _ _ 0 root 0:root|4:acl _
    4 in in ADP _ _ 3 obl 3:obl _
    5 to to ADP _ _ 3 obl 3:obl _
    6 New~York (a|b) PROPN _ _ 3 obl 3:obl _
""")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("pattern { W [] }", 10),
        ("pattern { W [upos] }", 9),
        ("pattern { W [Tense<>Past] }", 1),
        ("pattern { W [upos=VERB|AUX, !Number] }", 1),
        ('pattern { W [form=re"s"] }', 0),
        ('pattern { W [form=re".*s"] }', 2),
        ("pattern { H -[nsubj]-> D }", 1),
        ("pattern { H -[1=nsubj]-> D }", 2),
        ("pattern { H -[^amod|nsubj]-> D }", 6),
        ("pattern { N -[amod]-> A; N -[amod]-> B }", 2),
        ("pattern { N -[amod]-> A; N -[amod]-> B; A << B }", 1),
        ("pattern { N []; N -[amod]-> * }", 1),
        ("pattern { N [] } with { N -[amod]-> A }", 1),
        ("pattern { N -[det]-> D } without { N -[det]-> E }", 1),
        ("pattern { N -[det]-> D } without { N -[det]-> * }", 0),
        ("pattern { A []; B [upos=DET]; A < B }", 1),
        ('pattern { V [form="fed"]; D [upos=ADJ]; V ->> D }', 2),
        ("pattern { H -> D; H.Number = D.Number }", 1),
        ("pattern { H -> D; H.Number <> D.Number }", 0),
        ("global { is_projective }", 1),
        ("pattern { e: H -[1=nsubj|aux]-> D }", 3),
        ('pattern { W [form="__0__"] }', 1),
        ("pattern { W [!Case] }", 10),
        ("pattern { W [xpos] }", 0),
        ("pattern { W [Tense=*] }", 3),
        ("pattern { W [upos=ADJ]|[Tense=Past]; }", 4),
        ("pattern { W [upos=adj] }", 0),
        ('pattern { W [lemma<>re".*e.*"] }', 5),
        ("pattern { W [form=/THE|d.g/i] }", 2),
        ("pattern { W [form=/o/] }", 0),
        ('pattern { H -[re"aux.*"]-> D }', 1),
        ("pattern { H -[1=nsubj, !2]-> D }", 1),
        ("pattern { H -[2=*]-> D }", 2),
        ("pattern { H -[2<>tmod]-> D }", 2),
        ("pattern { H -[2]-> D }", 0),
        ("pattern{H-[nsubj:pass|det]->D;D>H}", 0),
        ("pattern { H -> D; D >> H }", 2),
        ("pattern { D []; * -[amod]-> D }", 2),
        ("pattern { N -[amod]-> A; N -[amod]-> B$ }", 4),
        ("pattern { N -[det]-> D } without { N -[det]-> E$ }", 0),
        ('pattern { A []; A.lemma = "be" }', 1),
        ('pattern { A []; A.lemma = re"b.*" }', 2),
        ("pattern { e: H -> A; f: H -> B; e.label = f.label }", 2),
        ("pattern { e: H -> A; f: H -> B; e.2 = f.2; e.label <> f.label }", 2),
        ("with { A << B } pattern { A [upos=DET] } % why not\n pattern { B [upos=ADJ] }", 2),
        ("pattern { W [upos] } without { W [upos=VERB]; W [Tense=Past] }", 8),
        ("pattern { W [upos] } without { W [upos=VERB] } without { W [Tense=Past] }", 6),
        ("without { W [upos=X] }", 1),
        ("pattern { }", 1),
        ('global { sent_id = "a"|"dog-1"; is_tree; is_forest; is_not_cyclic }', 1),
        ('global { sent_id <> "dog-1" }', 0),
        ('global { genre <> "news" }', 0),
        ('global { text = re"The.*" }', 1),
        ('pattern { W [form="%"] }', 0),
    ],
)
def test_counts_in_one_sentence(text, count):
    assert search(DOG, text).count == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("pattern { W [Gender__psor=Fem] }", 1),
        ('pattern { W [Gloss="a=b"] }', 1),
        ("pattern { W [upos, !lemma] }", 1),
        ("pattern { W [lemma=tea] }", 1),
        ("pattern { H -[1=nsubj]-> D }", 1),
        ("pattern { H -[E:nsubj]-> D }", 2),
        ('pattern { H -[re"E:conj.*"]-> D }', 1),
        ("pattern { H -[1=nsubj, enhanced=yes]-> D }", 2),
        ("pattern { H -[1=nsubj, !enhanced]-> D }", 1),
        ("pattern { H -[1=nsubj]-> D } without { H -[E:none]-> * }", 3),
        ("pattern { H -[nsubj]-> D } without { H -[E:none]-> * }", 1),
        ("pattern { H -[E:nsubj]-> D; D < H }", 2),
        ('pattern { e: H -> D; e.label = "E:nsubj" }', 2),
        ("pattern { H -[E:lost]-> D }", 0),
        ("global { is_not_projective }", 1),
        ("global { is_cyclic }", 0),
        ("global { is_cyclic } with { A -[E:root]-> B }", 1),
        ("global { is_tree } with { A -[E:root]-> B }", 0),
        (r'pattern { W [form=re"\(go\|in\)"] }', 2),
        ('pattern { W [lemma=re"(a|b)"] }', 1),
        ('pattern { W [form=re"caf."] }', 0),
        ('pattern { W [form=re"caf.."] }', 1),
        ("pattern { W [form=/caf./] }", 1),
        ('pattern { W [form=re"gox+?"] }', 1),
        ('pattern { W [form=re"go{1}"] }', 0),
        (r'pattern { W [form=re"[]\f-h][^]a-n]"] }', 1),
        (r'pattern { W [form=re".*\bYork$"] }', 1),
    ],
)
def test_counts_with_enhanced_graphs_and_odd_values(text, count):
    assert search(MIXED, text).count == count


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("TEA", [(0, 3, 3), (2, 0, 0)]),
        ("drinks", [(0, 2, 2)]),
        ("drinks  tea, bo", [(0, 2, 5)]),
        ("tea , bo", [(0, 3, 5)]),
        ("cafe\u0301", [(0, 6, 6)]),
        ("don’t go", [(2, 1, 3)]),
        ("do n't", [(2, 1, 2)]),
        ("to new york", [(2, 5, 6)]),
        ('"in to"', [(2, 4, 5)]),
        ("into", []),
        ("café do", []),
        ("__0__", []),
        ("gap-1", [(0, 0, 0)]),
        ("gap", [(0, 0, 0)]),
        ("broken", []),
        ("pattern", []),
        ('"{"', []),
    ],
)
def test_plain_text(text, spans):
    matches = search(MIXED, text)
    assert matches.plain
    assert list(zip(matches.sentences, *matches.words.values(), strict=True)) == spans


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("pattern { W [upos=NOUN «}»", "“]”"),
        ("pattern { W []«»  ", "the text ends here"),
        ("«patern» { W [] }", "“pattern”"),
        ("«V» -[obj]-> N", "inside pattern { }"),
        ("«upos»=NOUN", "inside pattern { }"),
        ("pattern «W» []", "“{”"),
        ("pattern { A []\n  «B» [] }", "“;” missing"),
        ("pattern { W [form=f«ür»] }", "double quotes"),
        ("pattern { W [form=«“»a”] }", "straight double quotes"),
        ('pattern { W [form=«"»a] }', "never closed"),
        ("pattern { A []; A << «B» }", "No node is called B"),
        ("pattern { «A» -[obj]-> * }", "No node is called A"),
        ("with { A [] } with { B []; «A» < B }", "No node is called A"),
        ("pattern { A []; «e»: A -> * }", "cannot have a name"),
        ("pattern { e: A -> B; «e» [] }", "taken"),
        ("pattern { «* -> *» }", "one end"),
        ("pattern { A -[obj«,» 2=x]-> B }", "“]->”"),
        ("pattern { A -[«rel=obj»]-> B }", "no part"),
        ('pattern { A []; A.lemma = "a"«|»"b" }', "“;”"),
        (r'pattern { W [form=«re"\(a"»] }', "regular expression is wrong"),
        ("pattern { W [form=«/[[:alpha:]]/»] }", "regular expression is wrong"),
        ("pattern { W [form=«/((a?){999}){999}/»] }", "limit"),
        ("pattern { W [form=«/" + "(" * 999 + ")" * 999 + "/»] }", "limit"),
        ("pattern { A -> B; A.lemma = «B» }", "B.lemma"),
        ("global { «is_nice» }", "is_projective"),
        ("pattern { «A -[P:obj]-> B» }", "no parse"),
        ("pattern { W [«blame=parser»] }", "needs a parse"),
        ("pattern {" + "A [];" * 100 + "«A» [] }", "limit"),
        ("pattern {" + "".join(f"N{n} [];" for n in range(30)) + "«A» [] }", "limit"),
        ("a" * 100_000 + "«a»", "limit"),
        ("a«\udcff»", "Unicode"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_errors_point_at_the_fault(marked, words):
    with pytest.raises(RequestError) as raised:
        search(DOG, marked.replace("«", "").replace("»", ""))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.offset, error.length) == (marked.index("«"), marked.index("»") - marked.index("«") - 1)
    assert words in error.cause


def test_no_slip_of_one_character_crashes_or_becomes_plain_text():
    text = (
        'pattern { e: A -[1=obj, !2]-> B$; A [x=re"a"]; A.x <> B$.y } without { * -[^a]-> A } global {k="v"}'
    )
    for place in range(len(text)):
        for slip in ["", *'*"[;:.<$/']:
            try:
                assert not search(DOG, text[:place] + slip + text[place + 1 :]).plain
            except RequestError as error:
                assert "^" in error.with_caret()


def test_the_caret_stands_under_the_fault():
    with pytest.raises(RequestError) as raised:
        parse_request("pattern {\n\tA [] Bee\n}")
    assert (raised.value.line, raised.value.column) == (2, 7)
    assert raised.value.with_caret().splitlines()[1:] == ["   A [] Bee", "        ^^^"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["e.2"], {"pass": 2, "__undefined__": 1}),
        (["e.label"], {"aux:pass": 1, "nsubj": 1, "nsubj:pass": 1}),
        (["H.lemma", "e.1"], {"feed aux": 1, "feed nsubj": 1, "sleep nsubj": 1}),
        (["D.Tense"], {"__undefined__": 2, "Past": 1}),
        (["e.length"], {"1": 2, "2": 1}),
        (["e.delta"], {"-1": 2, "-2": 1}),
        (["H#D"], {"D << H": 3}),
        (["D -[det]-> X; X << D"], {"No": 2, "Yes": 1}),
        (['e.2 = "pass"', "D < H"], {"No Yes": 1, "Yes No": 1, "Yes Yes": 1}),
    ],
)
def test_groups(keys, expected):
    groups = group_by(DOG, search(DOG, "pattern { e: H -[1=nsubj|aux]-> D }"), keys)
    assert [(" ".join(values), size) for values, size in groups.groups] == list(expected.items())


def test_a_group_gives_back_its_matches():
    matches = search(DOG, "pattern { H -[amod]-> A; H -[amod]-> B }")
    groups = group_by(DOG, matches, ["A#B#H"])
    assert groups.groups[1] == (("B << A << H",), 1)
    assert matches.select(groups.of_match == 1).words["A"].tolist() == [3]
    assert group_by(DOG, search(DOG, "pattern { W [upos=X] }"), ["W.form", "W [upos]"]).groups == []


def test_a_key_may_ask_for_enhanced_edges_that_the_request_does_not():
    matches = search(MIXED, "pattern { W [upos=NOUN|ADP] }")
    assert group_by(MIXED, matches, ["* -[E:obj]-> W"]).of_match.tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("key", ["X.lemma", "e.lemma", "H#X", "lemma", "H -> ", "H -> D }", " "])
def test_wrong_keys(key):
    with pytest.raises(RequestError) as raised:
        group_by(DOG, search(DOG, "pattern { e: H -> D }"), [key])
    assert raised.value.text == key


def test_highlights_need_no_corpus():
    matches = pickle.loads(pickle.dumps(search(MIXED, "pattern { H -[E:nsubj|nsubj]-> D }")))
    assert matches.words_in(matches.rows_in(0)) == {1, 2, 5}  # and not 5.1
    assert (matches.node(2, "H"), matches.word_of(2), matches.words_in(range(2, 3))) == ("5.1", 5, {5})
    assert matches.words_in(matches.rows_in(2)) == set()
    assert search(MIXED, "don't go").words_in(range(1)) == {1, 2, 3}


@pytest.mark.parametrize(
    "text", ["word", "pattern { A -[E:x]-> B; A ->> C; C [x] } global { is_projective }"]
)
@pytest.mark.parametrize("content", ["", "1\tword\t_\t_\t_\t_\t_\t_\t_\t_\n"])
def test_no_trees_no_matches(text, content):
    corpus = Corpus(read_text(content))
    list(corpus.warming_up())
    assert search(corpus, text).count == 0
