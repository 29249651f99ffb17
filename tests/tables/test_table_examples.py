"""The proposer for tables: from the first changed row, one of its candidates gets the rest right."""

from functools import partial

import pytest

from likewise.ranking.links import shipped_scorer
from likewise.synthesis.search import line_candidates
from likewise.synthesis.tables.proposing import table_candidates
from likewise.transform.evaluation import pose


def proposed(example, text, instruction=""):
    problem, understanding = pose([example], instruction, text.replace("¶", "\n"))
    score = shipped_scorer("nlpbe", understanding)
    return table_candidates(problem, partial(line_candidates, instruction=instruction, score=score))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('1,oslo,x¶2,"lima, peru",y¶3,,z', '1,OSLO,x¶2,"LIMA, PERU",y¶3,,z'),
        ("id,city¶1,oslo¶2,lima", "id,city¶1,OSLO¶2,LIMA"),
        ("Sales¶id,city,n¶1,oslo,4¶2,lima,5", "Sales¶id,city,n¶1,oslo,8¶2,lima,10"),
        ("a;1,50;x¶b;1.300,75;y¶c;(2,00);z", "a;3,00;x¶b;2.601,50;y¶c;(4,00);z"),
        ("ada,2024-03-14,7¶wen,2023-11-02,8", "Ada,14/03/2024,7¶Wen,02/11/2023,8"),
        ('Ada Reyes,1,x¶Wen Zhao,2,"y, z"', '"Reyes, Ada",1,x¶"Zhao, Wen",2,"y, z"'),
        ('1,a,x¶2,"b, c",y¶3,,z', "1,x¶2,y¶3,z"),
        ('pen,4,1.50¶"ink, red",2,4.25¶cap,,1', 'pen,4,1.50,6.00¶"ink, red",2,4.25,8.50¶cap,,1,'),
        ("Ada,ada@a.org,1¶Wen,w@b.net,2", "Ada,ada@a.org,a.org,1¶Wen,w@b.net,b.net,2"),
        ("1,Ada Reyes,x¶2,Wen Zhao,y", "1,Ada,Reyes,x¶2,Wen,Zhao,y"),
        ("1,Ada,Reyes,x¶2,Wen,,y", "1,Ada Reyes,x¶2,Wen,y"),
        ("Ada\t1\tx¶Zhao, Wen\t2\t", 'Ada,1,x¶"Zhao, Wen",2,'),
        ('1,Ada,x¶2,"O\'Neil, Bo",y', "put(1, 'Ada');¶put(2, 'O''Neil, Bo');"),
        ("| a | b |¶|---|---|¶| x | y |¶| p\\|q | r |", "| b |¶|---|¶| y |¶| r |"),
        (
            "| id | town |¶|---|---|¶| 1 | oslo |¶| 2 | lima |",
            "| id | town |¶|---|---|¶| 1 | Oslo |¶| 2 | Lima |",
        ),
    ],
)
def test_proposes_the_rule(before, after):
    old, new = before.split("¶"), after.split("¶")
    example = next(pair for pair in zip(old, new, strict=True) if pair[0] != pair[1])
    assert new in [candidate.program.output(old) for candidate in proposed(example, before)]


def test_proposes_a_filter_on_one_column():
    text = "id,state,note¶1,void,¶2,paid,void later¶3,void,x¶4,paid,"
    found = proposed(("1,void,", ""), text, 'drop the "void" ones')
    assert ["id,state,note", "2,paid,void later", "4,paid,"] in [
        c.program.output(text.split("¶")) for c in found
    ]


@pytest.mark.parametrize(
    "text", ["f(a, b)¶g(c, d)¶h(e, f)", '{"a":1,"b":2}¶{"a":3,"b":4}¶{"a":5,"b":6}', "a = 1;¶b = 2;¶c = 3;"]
)
def test_code_is_no_table(text):
    first = text.partition("¶")[0]
    assert proposed((first, first.upper()), text) == []
