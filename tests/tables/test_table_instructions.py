"""Instructions on tables, as pictures of the text before and after. `¶` ends a line."""

import pytest

import likewise
from likewise.transform.bulk import stream

SALES = "region,item,unit price,qty¶N,pen,1.50,3¶S,ink,2.25,4¶N,cap,10.00,1"
MARKDOWN = "Prices¶¶| item | qty |¶|---|--:|¶| pen | 10 |¶| a\\|b | 9 |¶¶That is all | or | more."


def learned(instruction, text):
    return likewise.learn([], instruction, text.replace("¶", "\n") + "\n")


def check(instruction, before, after):
    transform, text = learned(instruction, before), before.replace("¶", "\n") + "\n"
    assert transform.apply(text).replace("\n", "¶") == after + "¶"
    assert "".join(stream(transform.program, text)) == transform.apply(text), "blocks of one character"
    assert "¶".join(transform.program.output(before.split("¶"))) == after
    assert likewise.learn([], transform.rule).apply(text) == transform.apply(text), "typed again"


@pytest.mark.parametrize(
    ("instruction", "after"),
    [
        ("delete the city column", 'name,note¶Mira,"one¶two, more"¶Ada,fine'),
        ("delete the last column", "name,city¶Mira,Lagos¶Ada,Lima"),
        ("sort by the name column", 'name,city,note¶Ada,Lima,fine¶Mira,Lagos,"one¶two, more"'),
        ("sort", 'name,city,note¶Ada,Lima,fine¶Mira,Lagos,"one¶two, more"'),
        ('delete the rows that contain "more"', "name,city,note¶Ada,Lima,fine"),
        ("uppercase the third column", 'name,city,note¶Mira,Lagos,"ONE¶TWO, MORE"¶Ada,Lima,FINE'),
        (
            'append ", ok" to the note column',
            'name,city,note¶Mira,Lagos,"one¶two, more, ok"¶Ada,Lima,"fine, ok"',
        ),
        ('change the delimiter to ";"', 'name;city;note¶Mira;Lagos;"one¶two, more"¶Ada;Lima;fine'),
        ("keep only the second column", "city¶Lagos¶Lima"),
    ],
)
def test_keeps_records_whole(instruction, after):
    check(instruction, 'name,city,note¶Mira,Lagos,"one¶two, more"¶Ada,Lima,fine', after)


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("convert to CSV", 'name\tsize¶Reyes, Ada\t5" pipe', 'name,size¶"Reyes, Ada","5"" pipe"'),
        ("convert to CSV", "name;amount¶Mira;12,50¶Ada;7", 'name,amount¶Mira,"12,50"¶Ada,7'),
        ('keep the rows whose city is "Lima"', 'id,city¶1,"Lima"¶2,Oslo', 'id,city¶1,"Lima"'),
        ('add a column containing "a,b"', "1,x¶¶2,y", '1,x,"a,b"¶¶2,y,"a,b"'),
        ("remove the quotes from the second column", '1,"x"¶2,"y"', "1,x¶2,y"),
        ("merge columns 1 and 2 with a dash", 'a,"b, c",1¶d,e,2', '"a-b, c",1¶d-e,2'),
        ("convert to CSV", "| a | b |¶|---|---|¶| x, y | 1 |", 'a,b¶"x, y",1'),
        ("trim the fields", "a , b,c¶d, e ,f", "a,b,c¶d,e,f"),
    ],
)
def test_quotes_where_needed(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "after"),
    [
        ("sort by the amount column", "Sales,,¶,,¶name,city,amount¶Wen,Xian,7.25¶,,¶Mira,Lagos,12.50"),
        ("sort by the third column", "Sales,,¶,,¶name,city,amount¶Wen,Xian,7.25¶,,¶Mira,Lagos,12.50"),
        ("delete the first column", "Sales,,¶,,¶city,amount¶Lagos,12.50¶,¶Xian,7.25"),
        (
            'prefix the first column with "x"',
            "Sales,,¶,,¶name,city,amount¶xMira,Lagos,12.50¶,,¶xWen,Xian,7.25",
        ),
        ("keep the rows whose third field is over 10", "Sales,,¶,,¶name,city,amount¶Mira,Lagos,12.50"),
        ("rename the city column to town", "Sales,,¶,,¶name,town,amount¶Mira,Lagos,12.50¶,,¶Wen,Xian,7.25"),
    ],
)
def test_a_title_and_blank_rows_change_nothing(instruction, after):
    check(instruction, "Sales,,¶,,¶name,city,amount¶Mira,Lagos,12.50¶,,¶Wen,Xian,7.25", after)


def test_a_rule_that_spares_a_header_edits_a_text_without_one():
    transform = learned("uppercase the second column", "id,city¶1,oslo¶2,lima")
    assert transform.apply("3,cork\n4,xian\n") == "3,CORK\n4,XIAN\n"


def test_a_named_column_is_looked_up_in_another_table():
    transform = learned("delete the city column", "id,city¶1,oslo¶2,lima")
    assert transform.apply("Towns\ncity;n;id\ncork;1,5;3\n") == "Towns\nn;id\n1,5;3\n"


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("multiply the v column by 2", "k;v¶a;12,50¶b;1.300¶c;7", "k;v¶a;25,00¶b;2.600¶c;14"),
        ("divide the v column by 2", "k;v¶a;12,50¶c;7", "k;v¶a;6,25¶c;3,5"),
        ("double the numbers", "k;v¶a;12,50¶b;1.300,75", "k;v¶a;25,00¶b;2.601,50"),
        ("keep the rows whose v is at least 50", "k;v¶a;12,50¶b;1.300¶c;99,99", "k;v¶b;1.300¶c;99,99"),
        (
            "add 10 to the v column",
            'k,v¶a,"(1,250.00)"¶b,(4.00)¶c,995.00',
            'k,v¶a,"(1,240.00)"¶b,6.00¶c,1005.00',
        ),
        (
            "sort by v",
            'k,v¶a,1e5¶b,.5¶c,−5¶d,"(1,250.00)"¶e,¶f,7',
            'k,v¶d,"(1,250.00)"¶c,−5¶b,.5¶f,7¶a,1e5¶e,',
        ),
        ("sort by v", "k;v¶a;1.300¶b;99,5¶c;1.200,5", "k;v¶b;99,5¶c;1.200,5¶a;1.300"),
        ("multiply the numbers by 2", "a 0.25¶b .5¶c 1e5¶d 6.0E+02", "a 0.50¶b 1.0¶c 2e5¶d 1.2E+03"),
        ("add 1 to the numbers", "a 3¶b −5", "a 4¶b −4"),
        ("sort by the due column", "k,due¶a,13/01/2024¶b,02/12/2023", "k,due¶b,02/12/2023¶a,13/01/2024"),
        ("delete lines dated before 2024-03-15", "03/04/2024¶25/02/2024", "03/04/2024"),
    ],
)
def test_a_column_has_one_style(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    ("instruction", "doubtful"),
    [
        ("delete lines dated before 2024-03-15", [1]),
        ("keep the rows whose due is after 2024-03-15", [1]),
        ("sort by the due column", [1, 3]),
    ],
)
def test_ambiguous_dates_are_doubted_until_one_settles_them(instruction, doubtful):
    text = "k,due\na,03/04/2024\nb,05/05/2024\nc,01/02/2024\n"
    assert likewise.learn([], instruction, text).doubtful(text) == doubtful
    text += "d,25/02/2024\n"
    assert likewise.learn([], instruction, text).doubtful(text) == []


@pytest.mark.parametrize(
    ("instruction", "column"),
    [
        ("add a column total = unit price * qty", "total 4.50 9.00 10.00"),
        ('Add a "total" column at the end equal to qty times unit price.', "total 4.50 9.00 10.00"),
        ("multiply qty by unit price into a new column called total", "total 4.50 9.00 10.00"),
        ("add cost=qty*(unit price+1)-2", "cost 5.50 11.00 9.00"),
        ("add a column named each with unit price divided by qty, rounded to 1 decimal", "each 0.5 0.6 10.0"),
        ("add half = (qty + unit price) / 2", "half 2.25 3.125 5.50"),
        ("add more = 2 * ((qty - 1) * 3 + qty)", "more 18 26 2"),
        ("subtract qty from unit price as rest", "rest -1.50 -1.75 9.00"),
        ("add the sum of columns 3 and 4 as both", "both 4.50 6.25 11.00"),
        ("add a running total of qty as sofar", "sofar 3 7 8"),
    ],
)
def test_works_out_a_new_column(instruction, column):
    check(instruction, SALES, "¶".join(map(",".join, zip(SALES.split("¶"), column.split(), strict=True))))


@pytest.mark.parametrize(
    ("instruction", "before", "after"),
    [
        ("sum qty by region", SALES, "region,qty¶N,4¶S,4"),
        ("group by region and sum the unit price", SALES, "region,unit price¶N,11.50¶S,2.25"),
        ("average qty for each region, then sort by qty", SALES, "region,qty¶N,2¶S,4"),
        ("add t = a - b, then sort by t", "a,b¶1,2.5¶1,9¶3,1", "a,b,t¶1,9,-8¶1,2.5,-1.5¶3,1,2"),
        ("count the rows per region", SALES, "region,count¶N,2¶S,1"),
        ("sum column 2 by column 1", "a;1,5¶b;2¶a;1.000", "a;1.001,5¶b;2,0"),
        ("add a running total", "day;v¶mo;1,5¶tu;¶we;2", "day;v;running total¶mo;1,5;1,5¶tu;;¶we;2;3,5"),
        ("multiply a by b", "a,b¶2,3¶4,", "a,b,a * b¶2,3,6¶4,,"),
        ("set c to a + b", "a,b,c¶2,3,¶4,5,0", "a,b,c¶2,3,5¶4,5,9"),
        (
            "convert to JSON Lines",
            'Staff¶id,name¶007,"Zoë ""Z""¶Li"',
            '{"id": "007", "name": "Zoë \\"Z\\"\\nLi"}',
        ),
        (
            "turn this into a Markdown table",
            'id,n¶1,"a|b"¶¶2,',
            "| id | n |¶| --- | --- |¶| 1 | a\\|b |¶| 2 |  |",
        ),
    ],
)
def test_totals_and_other_forms(instruction, before, after):
    check(instruction, before, after)


@pytest.mark.parametrize(
    "instruction",
    [
        "sum qty by planet",
        "add a running total",
        "add a column total = qty * weight",
        "delete the region column, then swap item and qty",
        "if qty is over 1, add t = qty * 2",
    ],
)
def test_refuses_a_column_that_it_cannot_find(instruction):
    with pytest.raises(likewise.NotUnderstoodError):
        learned(instruction, SALES)


@pytest.mark.parametrize(
    ("instruction", "table"),
    [
        ("delete the first column", "| qty |¶|--:|¶| 10 |¶| 9 |"),
        ("swap item and qty", "| qty | item |¶|--:|---|¶| 10 | pen |¶| 9 | a\\|b |"),
        ("sort by qty", "| item | qty |¶|---|--:|¶| a\\|b | 9 |¶| pen | 10 |"),
        ("uppercase the item column", "| item | qty |¶|---|--:|¶| PEN | 10 |¶| A\\|B | 9 |"),
        ("keep the rows whose qty is over 9", "| item | qty |¶|---|--:|¶| pen | 10 |"),
        (
            "add double = qty * 2",
            "| item | qty | double |¶|---|--:|---|¶| pen | 10 | 20 |¶| a\\|b | 9 | 18 |",
        ),
    ],
)
def test_a_markdown_table_in_a_document(instruction, table):
    check(instruction, MARKDOWN, f"Prices¶¶{table}¶¶That is all | or | more.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"id": 1, "user": "Mira"}¶{"id": 2, "user": "Bo \\"B\\" Li"}', 'Mira¶Bo \\"B\\" Li'),
        ('{"id": 1, "user": "", "n": 2}¶{"id": 2, "user": "Wen Zhao", "n": 3}', "¶Wen Zhao"),
        ('{"note": "user: x", "user" : null}¶{"note": "", "user" : "a\\\\"}', "null¶a\\\\"),
    ],
)
def test_json_values(before, after):
    check("keep only the value of user", before, after)


@pytest.mark.parametrize(
    ("instruction", "after"),
    [
        ("sort by v, descending", "k,v¶b,3¶a,2¶Total,5"),
        ("add a running total of v", "k,v,running total¶a,2,2¶b,3,5¶Total,5,"),
        ("sum v by k", "k,v¶a,2¶b,3"),
    ],
)
def test_a_row_of_totals_is_no_data(instruction, after):
    check(instruction, "k,v¶a,2¶b,3¶Total,5", after)


def test_other_columns_settle_the_decimal_mark():
    check("sort by n", "k;n;v¶a;1.300;2,5¶b;950;1,5", "k;n;v¶b;950;1,5¶a;1.300;2,5")
    check("sum n by k", "k;n;v¶a;1.300;2,5¶a;950;1,5", "k;n¶a;2.250")


def test_a_number_whose_mark_nothing_settles_is_doubted():
    text = "k;n\na;1.300\nb;950\n"
    assert likewise.learn([], "add 1 to the n column", text).doubtful(text) == [1]
